library: Optuna, hyperopt, NNI, Ray Tune and scikit-optimize
models:
  - {does: object, calls: [optuna.create_study, optuna.load_study]}
  - {does: search, calls: [optuna.optimize], arguments: {objective: [1, func]}}
  - {does: search, calls: [optuna.tell], arguments: {data: [2, values]}}
  # With no experiment around it, this call only logs.
  - {does: search, calls: [nni.report_final_result], arguments: {data: [0, metric]}, defaults: {needs_space: true}}
  - {does: opaque, calls: [set_user_attr]}
  # An objective that returns a mapping is judged by its "loss".
  - {does: search, calls: [hyperopt.fmin], arguments: {objective: [0, fn]}, defaults: {key: loss}}
  - {does: search, calls: ["skopt.*_minimize", BayesianOptimization], arguments: {objective: [0, func, f]}}
  - {does: search, calls: [tune.run], arguments: {objective: [0, run_or_experiment], key: [metric]}}
  - {does: search, calls: [tune.Tuner], arguments: {objective: [0, trainable], key: [metric], options: [tune_config]}}
  - {does: call, calls: [tune.with_parameters], arguments: {function: [0]}, defaults: {rest: true, later: true}}
  - {does: same, calls: [tune.with_resources]}
  - {does: search-report, calls: [ray.report]}
