library: Options, configurations and registries
models:
  # argparse and optparse, in Python and R.
  - {does: argv, attributes: [sys.argv]}
  - {does: argv, calls: [r.commandArgs], arguments: {trailing: [0, trailingOnly]}}
  - does: parser
    calls: [argparse.ArgumentParser]
    arguments: &parser {parents: [parents], abbreviates: [allow_abbrev], file_prefixes: [fromfile_prefix_chars],
                        unusual: [fromfile_prefix_chars, prefix_chars]}
    defaults: {strict: true}
  - {does: parser, calls: [ArgumentParser, ArgParser, OptionParser], arguments: *parser}
  - {does: subparsers, calls: [add_subparsers], arguments: {dest: [dest]}}
  - {does: subparser, calls: [add_parser], arguments: {<<: *parser, name: [1, name], aliases: [aliases]}, defaults: {strict: true}}
  - {does: option-group, calls: [add_argument_group, add_mutually_exclusive_group, add_option_group]}
  - does: option
    calls: [add_argument]
    arguments: &option {default: [default], dest: [dest], action: [action], required: [required], count: [nargs], const: [const],
                        choices: [choices], type: [type]}
    # The names in capitals are the libraries' own, each with what it stands for.
    defaults: {text: true, negation: no-, REMAINDER: ..., OPTIONAL: "?", ZERO_OR_MORE: "*", ONE_OR_MORE: +, SUPPRESS: suppressed,
               BooleanOptionalAction: negatable, DictAction: assignments}
  - {does: option, calls: [add_option, make_option, "*ArgParser.add", configargparse.add], arguments: *option}
  - {does: option, calls: [r.add_option, r.add_argument], arguments: *option, defaults: {chains: true}}
  - {does: option-defaults, calls: [set_defaults]}
  - does: parse-options
    calls: [parse_args, parse_intermixed_args]
    arguments: &parse {strings: [1, args], namespace: [2, namespace]}
    # A launcher takes or adds these, or the parser answers them itself.
    defaults: {excused: h help local_rank nproc_per_node nnodes node_rank master_addr master_port use_env num_gpus}
  - {does: parse-options, calls: [parse_known_args, optparse.OptionParser.parse_args], arguments: *parse, defaults: {pair: true}}

  # absl and ml_collections.
  - {does: option, calls: ["flags.DEFINE_*"], arguments: &flag {name: [0, name, flag_name], default: [1, default, default_value]}}
  - {does: option, calls: [flags.DEFINE_bool, flags.DEFINE_boolean], arguments: *flag, defaults: {action: negatable, negation: "no"}}
  - {does: option, calls: [flags.DEFINE_string, flags.DEFINE_enum], arguments: *flag, defaults: {text: true}}
  - {does: flags, attributes: [flags.FLAGS]}
  - {does: keep-settings, calls: [wandb.init], arguments: {settings: [config]}}
  - {does: kept-settings, attributes: [wandb.config]}
  - {does: call, calls: [app.run], arguments: {function: [0, main]}, defaults: {function: main}}
  - does: config-flag
    calls: [config_flags.DEFINE_config_file, config_flags.DEFINE_config_dict]
    arguments: {name: [0, name], default: [1, default, config]}
    defaults: {function: get_config}

  # Options that are a function's parameters or a dataclass's fields.
  - does: option-decorator
    calls: [click.option, click.argument]
    arguments: {default: [default], switch: [is_flag], required: [required], count: [nargs]}
    defaults: {renames: true}
  - {does: call-with-options, calls: [fire.Fire, typer.run, tyro.cli]}
  - does: call-with-options
    calls: [draccus.parse, pyrallis.parse, simple_parsing.parse]
    arguments: {function: [0, config_class], file: [1, config_path]}
    defaults: {file_option: config_path}
  - {does: call, calls: [dataclasses.field], arguments: {function: [default_factory], otherwise: [default]}}
  - {does: object, calls: [HfArgumentParser, TrlParser], arguments: {classes: [0, dataclass_types]}}
  - does: parse-dataclasses
    calls: [HfArgumentParser.parse_args_into_dataclasses, TrlParser.parse_args_into_dataclasses]
    arguments: {classes: [classes], remaining: [2, return_remaining_strings]}
    defaults: {tuple: true, switch: do_train, instead: do_eval}
  - does: parse-dataclasses
    calls: [HfArgumentParser.parse_json_file, HfArgumentParser.parse_yaml_file, HfArgumentParser.parse_dict]
    arguments: {classes: [classes], file: [1, json_file, yaml_file, args]}
    defaults: {tuple: true}
  - {does: keep-arguments, calls: [save_hyperparameters], arguments: {ignore: [ignore]}, defaults: {attribute: hparams}}
  - {does: experiment, calls: [sacred.Experiment]}
  - {does: call, calls: [automain]}

  # Files.
  - does: load-config
    calls: [yaml.load, yaml.safe_load, yaml.full_load, yaml.unsafe_load, CfgNode.load_cfg, r.read_yaml, r.yaml?load_file]
    defaults: {formats: yaml yml}
  - {does: load-config, calls: [toml.load, tomllib.load, tomli.load], defaults: {formats: toml}}
  - {does: ini, calls: [ConfigParser, RawConfigParser, SafeConfigParser]}
  - {does: read-ini, calls: ["*ConfigParser.read", "*ConfigParser.read_file", "*ConfigParser.readfp"], arguments: {data: [filenames, f]}}
  - {does: get-ini, calls: ["*ConfigParser.get"], arguments: &ini {fallback: [fallback]}}
  - {does: get-ini, calls: ["*ConfigParser.getint"], arguments: *ini, defaults: {type: int}}
  - {does: get-ini, calls: ["*ConfigParser.getfloat"], arguments: *ini, defaults: {type: float}}
  - {does: get-ini, calls: ["*ConfigParser.getboolean"], arguments: *ini, defaults: {type: bool}}

  # yacs and detectron2.
  - {does: config, calls: [CfgNode, ConfigDict], arguments: {data: [init_dict, initial_dictionary]}}
  - {does: config, calls: [detectron2.get_cfg], defaults: {sections: DATASETS}}
  - {does: copy-config, calls: [CfgNode.clone, get_cfg.clone]}
  - {does: merge-config, calls: [merge_from_file, merge_from_other_cfg], defaults: {base: _BASE_, literals: true}}
  - {does: load-config, calls: [load_yaml_with_base], defaults: {formats: yaml yml, base: _BASE_}}
  - {does: override-config, calls: [merge_from_list]}

  # OmegaConf.
  - {does: load-config, calls: [OmegaConf.load], defaults: {formats: yaml yml, interpolates: true}}
  - {does: config, calls: [OmegaConf.create, OmegaConf.structured, omegaconf.DictConfig], defaults: {interpolates: true}}
  - {does: merge-config, calls: [OmegaConf.merge, OmegaConf.unsafe_merge], defaults: {copy: true, interpolates: true}}
  - {does: merge-config, calls: [merge_with], defaults: {interpolates: true}}
  - {does: dotted-config, calls: [OmegaConf.from_cli, OmegaConf.from_dotlist], arguments: {strings: [0, args_list, dotlist]}}
  - {does: dotted-config, calls: [merge_with_dotlist, merge_with_cli], arguments: {into: [0], strings: [1]}, defaults: {interpolates: true}}
  - {does: update-config, calls: [OmegaConf.update], arguments: {key: [1, key], value: [2, value]}, defaults: {interpolates: true}}
  - {does: update-config, calls: [OmegaConf.resolve], defaults: {interpolates: true}}
  - {does: same, calls: [OmegaConf.to_container, OmegaConf.to_object]}

  # Hydra.
  - does: hydra
    calls: [hydra.main]
    arguments: {folder: [config_path, 0], name: [config_name, 1], version: [version_base, 2]}
    defaults: {name_flags: --config-name -cn, folder_flags: --config-path -cp, more_flags: --config-dir -cd, sweep_flags: --multirun -m}
  - {does: hydra-folder, calls: [hydra.initialize, hydra.initialize_config_dir], arguments: {folder: [0, config_path, config_dir]}}
  - {does: hydra-folder, calls: [hydra.initialize_config_module], arguments: {folder: [0, config_module]}, defaults: {module: true}}
  - {does: hydra-compose, calls: [hydra.compose], arguments: {name: [0, config_name], overrides: [1, overrides]}}
  - {does: object, calls: [ConfigStore.instance]}
  - {does: hydra-store, calls: [ConfigStore.store], arguments: {name: [1, name], node: [2, node], group: [3, group], package: [4, package]}}
  - does: instantiate
    calls: [hydra.instantiate, hydra.call]
    arguments: {config: [0, config]}
    defaults: {keys: _target_ target class, spread: _args_, later: _partial_, recurs: _recursive_, ignored: _convert_}
  - {does: locate, calls: [hydra.get_class, hydra.get_method, hydra.get_object, hydra.get_static_method, pydoc.locate]}

  # mmengine and mmcv, and the registries of fvcore. Positions are counted without the registry.
  - does: load-python-config
    calls: [Config.fromfile]
    arguments: {data: [0, filename]}
    defaults: {base: _base_, replaces: _delete_, imports: custom_imports.imports}
  - {does: update-config, calls: [merge_from_dict], arguments: {changes: [1, options]}}
  - {does: register, calls: [register_module], arguments: {name: [0, name], definition: [module, 2, 0]}}
  - {does: register, calls: [Registry.register, "*REGISTRY.register"], arguments: {name: [name], definition: [0, obj]}}
  - {does: registered, calls: [Registry.get, "*REGISTRY.get", "mm*.[A-Z][A-Z]*.get"], arguments: {name: [0, name, key]}}
  - does: build
    calls: [Registry.build, "mm*.[A-Z][A-Z]*.build", "mm*.Runner.from_cfg", "mm*.build_from_cfg", "mm*.build_dataset", "mm*.build_model",
            "mm*.build_detector", "mm*.build_segmentor", "mm*.build_classifier", "mm*.build_posenet", "mm*.build_backbone",
            "mm*.build_neck", "mm*.build_head", "mm*.build_loss"]
    arguments: {config: [0, cfg], defaults: [default_args, 2]}
    defaults: {key: type}
