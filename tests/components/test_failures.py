import pytest
from django.test import Client, RequestFactory

from campaign.web.failures import server_error


def test_a_missing_page_offers_a_way_back(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "Back to your campaigns" in response.text


@pytest.mark.parametrize("path", ["/api/v1/nothing/", "/api/v2/", "/do/nothing/"])
def test_a_missing_route_answers_in_json(client, path):
    response = client.get(path)
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_the_fault_page_needs_no_database():
    response = server_error(RequestFactory().get("/campaigns/1/history/"))
    assert response.status_code == 500
    assert "Its log has the details" in response.text


def test_a_form_without_its_csrf_token_is_told_to_reload(table):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = table.gm.browser.cookies
    response = browser.post(f"/do{table.path}/history/1/undo/")
    assert (response.status_code, response.json()["code"]) == (403, "csrf_failed")
