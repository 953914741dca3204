REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaign.web.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["campaign.web.parsers.StrictJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.web.problems.api_exception_handler",
    "UNAUTHENTICATED_USER": None,
}
