"""The screens that draw on several apps, and the navigation between them."""
