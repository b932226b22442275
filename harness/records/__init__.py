"""Records: what one run of one flow did, as a folder of JSON and .pte files."""
