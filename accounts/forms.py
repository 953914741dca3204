from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.views.decorators.debug import sensitive_variables

from accounts.models import User


class NewPassword(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=1000, strip=False, validators=[validate_password], **options)


class NewcomerForm(forms.Form):
    name = forms.CharField(max_length=200, error_messages={"required": "Tell the table what to call you."})
    password = NewPassword(required=False)


class SignInForm(forms.Form):
    username = forms.CharField(max_length=200, error_messages={"required": "Type your username."})
    password = forms.CharField(
        max_length=1000, strip=False, error_messages={"required": "Type your password."}
    )


class PasswordForm(forms.Form):
    """It asks for no old password: the personal link on the same page opens the account anyway."""

    password = NewPassword(error_messages={"required": "Type the new password."})

    @sensitive_variables()
    def save(self, user: User) -> None:
        user.set_password(self.cleaned_data["password"])
        user.origin = None
        user.save(update_fields=["password", "origin"])
