# A rate that moves some 4-bit weights in a few steps.
epochs: 2
lr: 1.0e-4
alpha: 0.9
grad_accum_steps: 2
