# Kinds of file, by their whole name. The format is described in ../terms.yaml.

licence: ['(?:[\w-]+[-_.])?(?:(?:un)?licen[cs]es?|copying|copyright)(?:[-_.][\w.-]+)?(?<!\.py)']
environment:
  - '[\w.-]*(?:req\w*|depend\w+|packages|constraints)[\w.-]*\.(?:txt|in|pip|ya?ml)'
  - '[\w.-]*(?:env|conda)[\w.-]*\.(?:ya?ml|txt|sh)'
  - 'setup\.(?:py|cfg|sh)|pyproject\.toml|Pipfile|[\w-]+\.lock|install\w*\.\w+|pixi\.toml|requirements'
  - '[\w.-]*Dockerfile[\w.-]*|Singularity.*|.+\.def|.+\.nix|DESCRIPTION|session_?info.*|Project\.toml|.+\.rockspec'
archive: ['.+\.(?:zip|tar|tgz|tar\.\w+|rar|7z)']
weights: ['.+\.(?:pth?|ckpt|h5|hdf5|safetensors|caffemodel|t7|params|pdparams|onnx|pb|model|weights|bin|keras|joblib|pkl|pk|data-\d+-of-\d+)(?:\.tar)?']
only_weights: ['.+\.(?:pth?|ckpt|safetensors|caffemodel|t7|pdparams|onnx|keras|data-\d+-of-\d+)(?:\.tar)?']
# The suffix that is written, and then the one that the file has.
twin_suffixes: ['(?:\.ya?ml){2}|\.py\.ipynb|\.ipynb\.py|\.r\.rmd|\.rmd\.r']
data: ['(?!.*synctex).+\.(?:csv|tsv|jsonl?|xlsx?|np[yz]|mat|h5|hdf5|pkl|pickle|pt|parquet|feather|arff|dat|data|rds|rdata|rda|xpt|sav|dta|fasta|fa|gz|bz2|zip|tar|tgz|rar|7z|txt|xml|wav|edf|nii)']
instructions: ['(?:GNU)?makefile|snakefile|(?:readme|instructions?|usage|manual).*\.(?:pdf|docx?|html?|ipynb|rmd)']
makefile: ['(?:GNU)?makefile|snakefile']
gitignore: ['\.gitignore']
build_script: ['(?:setup|build|compile)\w*\.py']
# As a submodule, one of these holds nothing of the paper's own.
library: ['caffe|pytorch|tensorflow|eigen\d*|pybind11|glm|googletest|cutlass|apex|opencv']
output: ['.+\.(?:log|out|txt|csv|tsv|jsonl?|results?|stdout|tex|html?)', '(?:log|results?)']

# These match a whole path.
not_a_manual: ['(?:.*/)?(?:change\w*|history|news|release\w*|contributing|code_of_conduct|licen[cs]e\w*|todo|security|authors|\w*template\w*)\.\w+']

set_up_or_web_page: ['(?:.*/)?(?:[\w.-]*Dockerfile[\w.-]*|\.dockerignore)', '(?:.*/)?(?:static|assets|docs)/.*\.js']

# These match the words of a path.
settings: ['configs?|conf|cfgs?|settings|options?|opt|hparams|recipes?|deepspeed']
# Where a program puts what it makes, or a reader what is downloaded.
made_place: ['out\w*|save\w*|logs?|logdir|results?|runs|work ?dirs?|exps?|checkpoints?|ckpts?|pretrain\w*|weights|resume|load|cache|tmp']
variable: ['[a-z]|data(?:set)?|model|task|method|name|env|exp(?:eriment)?|size|num|id']
# A script that is named for one of these does not stand in for another's.
step:
  preparation: ['prep\w*|process\w*|download\w*']
  pretraining: ['pre ?train\w*']
  training: ['train\w*|fit|fine ?tun\w*']
  evaluation: ['test\w*|eval\w*|scor\w+']
  prediction: ['infer\w*|predict\w*|demo|sampl\w+|generat\w+']
  plotting: ['<plots>']
any_script: ['run|main|start|launch|script|job|all|go']
chore: ['mount|docker\w*|sync|upload|lint|format|clean\w*|deploy']
code_place: ['codes?|src|sources?|scripts?|supplement\w*']
split_list: ['splits?|folds?|train\w*|val|valid\w*|test\w*|lists?']
no_experiment: ['tests|docs?|demos?|vignettes|tutorials?|debug']
data_place: ['data\w*', 'corpus|corpora|benchmarks?|inputs?|raw|splits?|assets|images?|figures?|results?|logs?|models?|weights|checkpoints?']
output_place: ['results?|logs?|outputs?|out|metrics?|scores?|eval\w*|runs?|summary|performance|reports?|experiments?|exp|tables?|slurm|nohup']
output_folder: ['results?|logs?|outputs?|out|runs?|generated']
# LaTeX and HTML here are the paper or its web page, whatever made them.
output_for_readers: ['papers?|manuscripts?|submissions?|thesis|arxiv|overleaf|camera ready|supplement\w*|appendix|slides|presentations?|posters?|docs?|site|website|pages?|static|index']
not_the_method: ['tests?|testing|docs?|examples?|demos?|tutorials?|templates?|mocks?|scratch|tmp|temp|debug|toy']
plots: ['plot\w*|fig\w*|draw\w*|visuali[sz]\w+|vis|viz|charts?|tables?']
placeholder: ['x{2,}|foo|bar|your\w*|my|some|^custom$|^(?:example|name|file ?name|script|file|module|program|config)$|\w+ name$']
placeholder_folder: ['x{2,}|your\w*|path|site packages|venv|bin']
about_data: ['sha ?\d+ ?(?:sums?)?|md ?5 ?(?:sums?)?|checksums?', 'read ?me|licen[cs]e\w*|md$|c ?make ?lists|notices?|change ?log|todo|robots|version']
data_folder: ['data|datasets?|corpus|corpora']
settings_place: ['jsonnet|configs?|conf|cfgs?|settings|options|vscode|idea|github|logs?|results?']
not_configuration: ['package|lock|environment|requirements|vocab\w*|annotations?|github|results?|logs?|wandb|outputs?']
model_file: ['models?|weights|checkpoints?|ckpts?|best|pretrain\w*']
