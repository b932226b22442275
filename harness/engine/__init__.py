"""The cache, the process pool, the toolchain and the devices. It knows no particular job."""
