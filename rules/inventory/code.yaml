# What code says about itself. The format is described in ../terms.yaml.

# These match the dotted name of a call.
defines_network: ['(?:nn|layers)\.(?:Conv\w+|Linear|Dense|LSTM|GRU|Sequential|Embedding)$']
library_data:
  - 'datasets\.(?!ImageFolder|DatasetFolder)(?-i:[A-Z])\w+$|datasets\.(?:load|fetch|make)_\w+|\w\.load_data$|tfds\.load|gym\.make|read_data_sets|^load_dataset$'
  - '^(?-i:data|nhanes|(?:load|fetch)_(?:iris|digits|wine|breast_cancer|diabetes|openml|20newsgroups)|make_(?:moons|blobs|circles|classification|regression))$'
reads_data: ['read_(?:csv|excel|table|pickle|parquet|hdf)|read\.(?:csv|table)|loadmat|loadtxt|genfromtxt|(?:np|numpy)\.load$|h5py\.File|ImageFolder|Image\.open|imread|readRDS']
launches: ['os\.(?:system|popen)$', 'subprocess\.\w+$', '^(?:Popen|call|check_call|check_output|system)$']
draws_at_random: ['random\.(?:rand\w*|random\w*|uniform|normal|gauss)$', 'torch\.randn?$', '^(?:runif|rnorm)$']
prints: ['^(?:print|cat|message)$', '\.(?:write|writerow|info|to_csv)$']
harmless_with_path: ['add_argument|add_option|option|DEFINE_\w+|make_option', 'sys\.path\.\w+', '\.(?:replace|startswith)$']
takes_no_command: ['(?:join|endswith|print|copy\w*|open|exists|isfile|basename|info|add_argument|save\w*)$']
loads_r_package: ['^(?:library|require)$']

# These match a name, as words.
data_library: ['(?:torch\w*|torch geometric|sklearn|keras|tensorflow|spektral) datasets (?!Image Folder)\w+', '^(?:ogb|dgl data|openml|nltk corpus|yfinance|gym|gymnasium|dm control|dm env|d4rl|mujoco|pettingzoo)']
metric:
  - 'accs?\d*|accurac\w+|top ?[15]|prec\d+|precisions?|recalls?|f1|f ?(?:score|measure)|auc|auroc|aupr\w*|roc|(?-i:m?AP\d*)|m?iou|dice|dsc|psnr|ssim|lpips|fid|fvd|bleu|rouge|cider|meteor|wer|cer|eer|pesq|stoi|(?:si ?)?sdr|si ?snr'
  - 'ppl|perplexity|bpc|bpd|ndcg|mrr|hits?|rmse|mae|mape|mse|epe|r squared|rsquared|^r2|r2 score|nmi|ari|pearson\w*|spearman\w*|c ?index|brier|ece|rmsd|mpjpe|abs rel|exact match|inception score|clip ?score'
  - '(?:test|val|mean|avg|abs\w*|rel\w*) err(?:or)?s?|(?:err(?:or)?|success|win) rates?|(?:episode|episodic|eval\w*|avg|average|mean|total|normali[sz]ed) (?:rewards?|returns?|rets?)|normali[sz]ed score|confint|p ?values?'
akin_to_metric: ['metrics?|scores?|correct|err(?:or)?s?|likelihood|nll|elbo|corr\w*']
sums_up: ['<akin_to_metric>|\w*loss\w*|criteri\w+|cross entropy|mean|sum|norm|abs|eq|equal|dist\w*|eval\w*']
makes_no_number: ['\w*loss\w*|join|format|open|list|dict|zeros|load\w*|build\w*|create\w*']
no_metric: ['\w*loss\w*|criterion|mixed|half|matmul|float\d*|fp\d+|(?:set|model|weight) precision|paths?|dir|files?|threshold|grad\w*|accum\w*|encoder|conv\w*|net|model|cache|weights?|best|matrix|start|freq\w*|interval|every|steps?|iters?|size|num|dims?|lambda|coef\w*']
# A library's function that computes metrics, and a setting that asks for some.
evaluates: ['evaluat\w+|\w*evaluator|metrics?|(?:single|multi) gpu test|^(?:test|validate|score|summary)$']
sets_metrics: ['evaluator|metrics?']
may_train: ['train\w*|fit|learn\w*|run\w*|launch|main|cli|solve\w*']
only_predicts: ['infer\w*|demo|test\w*|eval\w*|sampl\w+|generat\w+|edit\w*|predict\w*']
step_size: ['lr|rate|eta|alpha|step ?size|grads?|gradients?']
validation: ['val|vali|valid\w*|dev|development|hold ?out|held ?out|cv|k ?fold\w*|folds?|cross val\w*|eval (?:set|data|ratio|split)']
test_set: ['test (?:set|data\w*|loader|ratings?|x|file)|x test|(?:\w+ )?test \w+s']
self_test: ['^(?:test|debug|demo|main)']
loss: ['loss|criterion']
pretends: ['mock\w*|dummy|fake|stub|test|demo|example|toy|synthetic|simulat\w+|random\w*|rand|noise|sampl\w+|init\w*|generat\w+|benchmark|default']
not_measured: ['best|min|max|target|threshold|thresh|baseline|paper|reported|expected|init\w*|prior|noise|jitter|weight|level|tol\w*']

# These match source text.
training_command: ['^(?!cd|echo|mkdir|cp|mv|export|\W)[^=]*?[\w-]+[ ._-](?:pre)?train(?![\w/.=-])', '\w*solver\w*\.prototxt', '--(?:do[_-])?train(?![\w-])|mode[ =]train']
evaluation_command: ['^(?!cd|echo|mkdir|cp|mv|export|\W)[^=]*?(?:[\w-]+[ ._-](?:eval\w*|score)(?![\w/.=-])|sacrebleu|multi-bleu|pytorch.fid|fidelity)']
# A line of a shell script that only prepares a machine.
sets_up: ['#|\w+=|[{}]|(?:sudo|docker|nvidia-docker|singularity|pip3?|conda|mamba|apt(?:-get)?|git|cd|echo|export|source|mkdir|set|chmod)(?: |$)|-']
# What follows one of these in a command is no command.
starts_nothing: ['grep|pgrep|pkill|echo']
admits_placeholder:
  - 'in (?:a |the )?(?:real|actual|production|full) (?:implementation|system|version|scenario|deployment)'
  - 'placeholder|(?:dummy|fake|mock) (?:implementation|results?|values?|output)|replace (?:this )?with (?:the )?(?:real|actual)'
asks_for_edit: ['(?:change|edit|modify|replace|set|update|adjust|customi[sz]e|specify|point)\w*\b<near>(?:path|dir\w*|folder|this|these|here|root|location)', 'your (?:own )?(?:\w+ )?(?:path|dir\w*|folder)']
placeholder_path: ['path[_/-]?to|your\w*|username|user|xxx+|\*+|\.\.\.|\{\w*\}|\$\w+|<\w+>|name|someone|me']
installs: ['(?:pip3?|conda) install|install\.packages|sessionInfo']
# A share of a length that is given such a name cuts the data.
cut_by_hand: ['train\w*|test|split\w*']
