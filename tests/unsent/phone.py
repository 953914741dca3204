"""What a thumb does to a phone, and what the phone has stored."""

import json


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def type_in(field, text):
    """The field keeps the focus, as it does when a person is cut off in mid-sentence."""
    field.tap()
    field.press("Control+End")
    field.page.keyboard.insert_text(text)


def stored(page):
    """All that the site has in this browser's storage and cookies, as one text."""
    return json.dumps([page.context.storage_state(), page.evaluate("({...sessionStorage})")])


def in_a_new_tab(page):
    """Close the tab with no chance to object, as a phone does, and open its address again."""
    address, context = page.url, page.context
    page.close(run_before_unload=False)
    page = context.new_page()
    page.goto(address)
    return page


def cut_off(page):
    """Let no write reach the server, until `page.unroute_all()`."""
    page.route("**/do/**", lambda route: route.abort("connectionreset"))


def lose_the_next_reply(page):
    def lose(route):
        route.fetch()
        route.abort("connectionreset")

    page.route("**/do/**", lose, times=1)
