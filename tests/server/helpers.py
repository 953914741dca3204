"""Set-up that the server's tests share."""


def seat_of(account, campaign):
    members = account.list(f"/campaigns/{campaign}/members/")
    return next(member["id"] for member in members if member["name"] == account.name)


def log_entries(server, campaign, count, text="Rain falls.", **details):
    """Add entries from another process than the server's, and give the last one's number."""
    code = """
from campaign.recorder import record
with record(Member.objects.filter(campaign=campaign, role="gm").first()) as act:
    for _ in range(count):
        result = act.log("narration", text, **details).seq
"""
    return server.python(code, campaign=campaign, count=count, text=text, details=details)
