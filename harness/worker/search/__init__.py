"""`reduce` and `tune`. They run in a fork of the script that exports, and so import relatively."""
