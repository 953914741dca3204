from django.urls import path

from accounts.views import account, entering

urlpatterns = [
    path("sign-in/", entering.sign_in, name="sign_in"),
    path("sign-in/link/", entering.pasted_link, name="pasted_link"),
    path("sign-up/", entering.sign_up, name="sign_up"),
    path("sign-out/", entering.sign_out, name="sign_out"),
    path("first/<slug:key>/", entering.first_account, name="first_account"),
    path("link/<slug:key>/", entering.personal_link, name="personal_link"),
    path("account/", account.account, name="account"),
    path("account/link-kept/", account.link_kept, name="link_kept"),
    path("account/renew-link/", account.renew_link, name="renew_link"),
]
