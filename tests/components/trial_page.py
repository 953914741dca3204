"""A page made for one test, on the real server's scripts and styles, whose replies the test decides."""

import json
from urllib.parse import parse_qs

from django.template import Context, Template


class TrialPage:
    """`body` may be changed between refreshes. `replies` are given in order; `sent` was posted."""

    def __init__(self, page, body):
        self.page, self.body, self.replies, self.sent, self.keys = page, body, [], [], []
        page.route("**/trial/*", self._serve)
        page.route("**/trial/", self._serve)
        page.route("**/do/**", self._answer)
        page.goto("/trial/")

    def _serve(self, route):
        source = f'{{% extends "base.html" %}}{{% load ui %}}{{% block content %}}{self.body}{{% endblock %}}'
        odds = {
            "critical_failure": 0.1,
            "failure": 0.3,
            "tie": 0.08,
            "success": 0.37,
            "critical_success": 0.15,
        }
        html = Template(source).render(Context({"odds": odds, "faces": [9, 9, 4]}))
        route.fulfill(
            body=html, content_type="text/html", headers={"Content-Security-Policy": "default-src 'self'"}
        )

    def _answer(self, route):
        self.sent.append(parse_qs(route.request.post_data or "", keep_blank_values=True))
        self.keys.append(route.request.headers["idempotency-key"])
        reply = self.replies.pop(0) if self.replies else (200, {})
        if reply is None:
            route.abort("connectionreset")
        else:
            route.fulfill(status=reply[0], body=json.dumps(reply[1]), content_type="application/json")

    def update(self, body):
        self.body = body
        self.page.evaluate("import('/static/js/regions.js').then(regions => regions.refresh())")
