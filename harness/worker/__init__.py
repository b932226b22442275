"""What runs in a child process. The parent reaches it only through a job."""
