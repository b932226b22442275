"""Gets work done: child processes, the cache, and what each cached result depends on."""
