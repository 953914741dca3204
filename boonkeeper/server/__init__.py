"""HTTP in and out: the port, the limits on a request, and the threads that Django runs in."""
