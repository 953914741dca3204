"""The translation between HTTP and services, shared by every app's API routes and pages."""
