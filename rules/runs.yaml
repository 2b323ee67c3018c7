# Words that suggest a part of a recipe, where no library's model says so. The format is described in terms.yaml.

# A function, class or variable of the repository that is a loss, and one whose name says no more than that.
loss: ['(?!gloss)\w*loss(?:es|fn|func|function|2d|3d|v?\d)?|criteri(?:on|a)|\w*cross ?entropy|objective|nll|neg(?:ative)? (?:log likelihood|ll|elbo)|elbo|cost']
about_loss: ['loss(?:es)? (?:weights?|scal\w+|coe\w+|ratio|meters?|log\w*|masks?|names?|type|lambda)|(?:best|min|avg|running|val|valid|test) loss']
plain_loss: ['(?:(?:build|make|objective|cost|compute|calc|calculate|cal|get|total|forward|train|training|batch|my|custom|step|fn|func|function|loss|losses|criterion|with|and|model|wrapper|all|run|shared) ?)+']
# What a total starts as, before any term is added to it.
begins_total: ['zeros|tensor|variable|float|meter|to|get|pop']
# What a loss that is written by hand calls, where it has no minus sign and no power.
arithmetic: ['exp|log|log2|log1p|log_softmax|logsigmoid|log_sigmoid|logsumexp|log_prob|softplus|abs|norm|square|pow|cosine_similarity|kl_divergence']
# Any variable that may hold a term, where the code that computes a loss is read backwards.
akin_to_loss: ['\w*loss\w*|cost|objective']
# A term, inside a function that is named as a loss.
term_in_loss: ['mse|mae|bce|kld?|kl div']
# A method that leaves a loss what it is, and the modules that have these as functions.
reduces: ['mean|sum|reduce_mean|reduce_sum|to|cuda|float|double|squeeze|scale']
reducer: ['torch|th|tf|jnp|np|paddle|\w*\.?\w*scaler']
# A call whose name does not say which loss it computes.
says_no_loss: ['(?:(?:\w*model|\w*net|network|module|self|forward|step|train|training|batch|compute|calc|calculate|get|run|loss|losses|criterion|fn|func|function|sum|stack|cat|pop|apply) ?)*']
gradient: ['grads?|gradients?']
# A loop's stride that moves along a sequence, and not from one batch to the next.
along_sequence: ['bptt|seq\w*|len|length|window|stride|hop|chunk|horizon|unroll\w*|time\w*|frames?']
# What a dataset's class mentions if it reads its own data.
reads_files: ['open|\w*read\w*|load\w*|i?glob|listdir|walk|path|file\w*|root|download']

# The variable of a loop around a training step.
counts_epochs: ['(?:n|i|num|cur)?epochs?\d?|ep|epo|epc']
counts_steps: ['steps?|timesteps?|iters?|iterations?|itr|rounds?|updates?']
is_ready: ['ready|full|can sample']
counts_rounds: ['rounds?']
counts_runs: ['seeds?|runs?|folds?|trials?|repeats?|splits?|tasks?|episodes?']
# A schedule that multiplies the optimiser's rate, so that a rate of 1 says nothing.
multiplies_rate: ['LambdaLR']
# A class that can be indexed is a dataset only under such a name.
holds_rows: ['\w*(?:data|sets?|corpus|generator|sequence|loader|folder)\w*']
# A library's class method that makes an instance of the repository's class.
builds_network: ['from_pretrained|from_config|_from_config']
# What a network inherits from PyTorch's Module.
member_of_module: ['_\w*|(?:named_|get_|set_|register_|add_|load_)\w+|parameters|buffers|children|modules?|state_dict|zero_grad|requires_grad_|share_memory|extra_repr|compile|dump_patches|call_super_init|T_destination',
                   'train|training|eval|forward|apply|type|to|to_empty|cuda|cpu|xpu|ipu|mtia|npu|float|double|half|bfloat16']
# A function that gives the number of processes in a distributed run.
counts_processes: ['(?:get_)?world_size']

# The last part of a setting's name. A part such as `type` stands for the one before it.
owner: ['(?:(?:init|initial|base|max|maximum|total|train|training|num|number of|n|nb|optim|optimizer|per device|per gpu) )*']
settings:
  dataset: ['(?:train |training |pretrain |source )?(?:datasets?|data|ds|data ?set|(?:dataset|data) ?(?:name|str|id|source))|env(?: name| id)?']
  data_path: ['(?:(?!test|val|dev|eval|out|save)\w+ )?(?:dataset|data|train|training|root) ?(?:path|file|dir|root|folder|csv|json|list)(?: gt| hr| train)?|root']
  task: ['task(?: name)?|benchmark']
  model: ['model|arch|model name|model name or path|backbone']
  optimiser: ['optim(?:i[sz]er)?(?: name| type| g)?|opt']
  learning_rate: ['<owner>(?:lr|lrate|learn(?:ing)? ?rate)']
  batch_size: ['<owner>(?:(?:mini ?)?batch ?(?:size|sz)|bs|bsz|batch|batch num samples|(?:samples|imgs|ims) per (?:gpu|batch))(?: train| per gpu)?']
  base_rate: ['<owner>(?:(?:peak|start) )?(?:b?lr|lrate|learn(?:ing)? ?rate)']
  other_batch: ['(?!.*(?:test|val|eval|dev|infer|predict))(?:(?:\w+ )+batch ?size|batch ?size \w+|batch (?!len|norm|first|size)[a-z]+)']
  micro_batch: ['(?:train )?micro ?(?:train )?(?:batch(?: ?size)?|bs|bsz)(?: per gpu)?']
  epochs: ['(?!(?:init|initial) )<owner>n?epochs?(?: num)?']
  steps: ['(?:max|total|train|training|num|n) (?:train )?(?:steps|timesteps|iters?|iterations?|updates?)|(?:num |max )?train(?:ing)? frames|(?:max|total|num) env steps']
  loss: ['loss(?: name| type| fn| func| function)?|criterion']
  weight_decay: ['weight ?decay|wd']
  accumulation: ['(?:(?:num|n) )?(?:grad(?:ient)?s? )?accum\w*(?: grad(?:ient)?s?)?(?: steps?| iters?| batches| every| freq| num)?|(?:grad(?:ient)? acc|acc grad)(?: steps?)?|iter size']
  seed: ['(?:random |manual )?seed']
names_config: ['(?:config|cfg|conf)(?: file| path| name)?']
names_a_class: ['type|name|target|class path|class name']
not_of_training: ['test\w*|val|valid\w*|eval\w*|predict\w*|infer\w*|schedul\w+|warm\w*|wandb|logger|callbacks']
# The headlines whose values are names, and not numbers.
words: ['dataset|data_path|task|model|optimiser|loss|schedule|metric']
# A section of a configuration that a run which only predicts may leave unbuilt.
only_for_training: ['data\w*|train\w*|loss\w*|optim\w*|schedul\w+|lightning|callbacks?|logger']
# A setting without which a program only evaluates.
starts_training: ['do_train']
# A script that is meant to train, though the trail was lost before it did.
training_script: ['train\w*|pretrain\w*|finetun\w+']

# A name or a path that is made only of these does not say which dataset it is.
generic: ['data(?:sets?|base|dir|root|path|loader|lists?)?|sets?|paths?|dirs?|director(?:y|ies)|folders?|files?|root|to|the|your|my|own|annotations?|here|of|for|xx+|[a-z]|\d+',
          'train(?:ing)?|trn|val|valid|test|fine|tune|pre|raw|(?:pre)?processed|inputs?|masks?|images?|imgs?|labels?|load(?:er)?|custom|default|none|base|simple|generic|all',
          'home|mnt|tmp|users?|cache|name|list|csv|tsv|jsonl?|txt|text|parquet|npy|npz|pkl|pickle|mat|h5|h5ad|pt|xlsx?|rds|fasta|imagefolder|tensor|torch|wrapper|features?|frame|(?:nd)?array|numpy|from|subset|concat|repeat',
          '(?:un)?pair(?:s|ed)?|single|multi|(?:image|data|dataset)?[23]d|videos?|audio|graphs?|seq(?:uence)?s?|series|time|patch(?:es)?|seg(?:mentation)?|cls|classification|detection',
          '(?:un|semi)?supervised|lazy|iterable|map|gt|hr|lq|target|source|basic|general|reader|generator|hour|minute|pred|replay|buffer']
locates_data: ['(?:data|dataset)\w*|name|root|path|dir|folder|file\w*|csv']
shapes_data: ['pattern|tmpl|template|format|ext|suffix|prefix|type|mode|key|cache|save|out\w*|token\w*|model']
data_file: ['csv|tsv|jsonl?|txt|parquet|npy|npz|pkl|pickle|mat|h5|hdf5|h5ad|xlsx?|rds|rdata|xpt|sav|dta|fasta|data|dat|arff|feather|gpkg|sas7bdat|rda|content|inter|gz|png|jpe?g|tiff?|nii|wav']
not_training_rows: ['\w*(?:vocab|embed|glove|word2vec|config|checkpoint|ckpt|model|weight|stopword|result|output|param|args)\w*|\w+2(?:id|idx|vec)\w*|meta|logs?|logo|test\w*|tst\w*|val|valid\w*|dev']

# A call into a library with no model matters when it is given data, if it may do one of these.
may_matter: ['\w*(?:train|fit|split|fold|loader|dataset|sampler|optim|search)\w*']
# These only show, store or log what they are given.
harmless: ['file|PIL|cv2|termcolor|rich|loguru|tensorboardX|mlflow|seaborn|einops|thop|fvcore|ptflops|torchinfo|torchsummary|prettytable|tabulate']
# A script in a README that stands for the reader's own.
placeholder: ['your|my|xx+|path to|example script|script name']
