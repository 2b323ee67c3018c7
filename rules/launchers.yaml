# The programs that start other programs. docs/commands.md describes how a command is read.

# Each runs a file with one of these endings. A version after the name, as in `python3.11`, makes no difference.
interpreters:
  python: [.py]
  ipython: [.py, .ipynb]
  pypy: [.py]
  papermill: [.ipynb]
  Rscript: [.r]
  R: [.r]
  th: [.lua]
  luajit: [.lua]
  qlua: [.lua]
  julia: [.jl]
  matlab: [.m]
  octave: [.m]
  stata: [.do]
  perl: [.pl]

# Each runs a shell script: in a new shell, as a job, or in the shell that calls it.
shells: [bash, sh, zsh, dash]
schedulers: [sbatch, qsub, bsub]
sourcing: [source, .]

# Each takes options of its own, and then a script, a module or another command.
launchers: [torchrun, accelerate launch, deepspeed, horovodrun, colossalai run, fabric run, srun, mpirun, mpiexec,
            uv run, poetry run, pipenv run, pdm run, pixi run, conda run, mamba run, micromamba run,
            nohup, time, timeout, env, exec, nice, taskset, numactl, stdbuf, setsid, sudo, xvfb-run]

# The same, after `python -m`.
launcher_modules: [torch.distributed.launch, torch.distributed.run, torch.distributed.elastic.launch,
                   accelerate.commands.launch, deepspeed.launcher.launch, paddle.distributed.launch,
                   apex.parallel.multiproc, cProfile, pdb, ipdb, debugpy]

# Options of launchers that take no value, where the next word might be taken for one.
switches: [standalone, use_env, use-env, no_python, no-python, multi_gpu, no-capture-output, unbuffered, label, frozen,
           locked, no-sync, oversubscribe, allow-run-as-root]

# After `python -m`, these are no part of an experiment. Nor is a module of the standard library.
tool_modules: [pip, pytest, build, virtualenv, ipykernel, jupyter, twine, black, flake8, mypy, ruff, isort]

# Any other command that is given `python train.py` is taken to start it. These start nothing.
inert: [echo, printf, grep, pgrep, pkill, which, cat, sed, awk, cut, sort, head, tail, tr, wc, paste, tee, ls, cp, mv, rm,
        ln, mkdir, touch, chmod, tar, unzip, gzip, wget, curl, git, pip, pip3, sleep, date]

# A `.txt` file with one of these words in its name is read as a README is.
command_files: [command, commands, cmd, cmds, script, scripts, run, usage, reproduce, howto]
