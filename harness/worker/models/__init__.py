"""What both flows of a case start from: weights, a tokenizer and a calibration set."""
