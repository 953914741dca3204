"""The browser checks that other tests lean on can fail."""

import pytest

from tests.support.browser import assert_accessible, assert_no_sideways_scroll


def test_a_csp_violation_counts_as_a_fault(server, screens):
    page = screens.phone(server.account("Olive"))
    page.goto("/healthz")
    with page.expect_console_message(lambda message: "inline script" in message.text):
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: '1'}))")
    assert any("inline script" in fault for fault in screens.faults)
    screens.tolerate("Content Security Policy")


def test_a_wide_unlabelled_page_is_caught(screens):
    page = screens.laptop()
    page.set_content(f"<input><p>{'W' * 100}</p>")
    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
    with pytest.raises(AssertionError, match="sideways"):
        assert_no_sideways_scroll(page)
