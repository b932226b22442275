"""The data that the other packages exchange: cases, records, .pte files, goldens, verdicts and jobs."""
