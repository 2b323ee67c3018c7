library: pycma and Nevergrad
recipe:
  - {part: training, calls: ["cma.*.tell", "cma.*.optimize", "cma.fmin*", "nevergrad.*.tell", "nevergrad.*.minimize"]}
