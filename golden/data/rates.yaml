"*attention.*":
  lr: 2.0e-4
  betas: [0.9, 0.95]
