"""Runs Python against a test server's database, so that a test pays for Django's start only once."""

import json
import sys
import traceback

import django


def new_account(username, name):
    from accounts.keys import digest, new_key
    from accounts.models import User
    from campaign.models import Token
    from tests.support.sessions import signed_in_cookies

    user, _ = User.objects.get_or_create(username=username, defaults={"name": name})
    key = new_key()
    token = Token.objects.create(user=user, digest=digest(key), name="Tests")
    return {"id": user.pk, "key": key, "token_id": token.pk, "cookies": signed_in_cookies(user)}


def main():
    django.setup()
    from django.apps import apps
    from django.db import connection

    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        code, values = json.loads(line)
        names = {model.__name__: model for model in apps.get_models()} | {"new_account": new_account} | values
        try:
            exec(code, names)
            reply = json.dumps({"result": names.get("result")}, default=str)
        except Exception:
            reply = json.dumps({"error": traceback.format_exc()})
        connection.close()
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
