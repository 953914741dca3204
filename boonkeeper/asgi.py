"""What uvicorn serves, in each worker."""

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

application = WSGIMiddleware(get_wsgi_application())  # type: ignore[arg-type]
