# How authors name and describe their data. The format is described in ../terms.yaml.

data_noun: ['data ?sets?|benchmarks?|corpus|corpora|databases?']
# Benchmarks that papers name without saying "dataset".
well_known:
  - '(?:Fashion-?|[EK])?MNIST|CIFAR(?:-?100?)?|SVHN|STL-?10|(?:Tiny[- ]?|mini-?)?ImageNet|(?:MS[- ]?)?COCO|Cityscapes|ADE20K|KITTI|CelebA|LSUN|Omniglot|ShapeNet|ModelNet\d*'
  - 'Kinetics(?:-\d+)?|UCF-?101|HMDB-?51|MSR-?VTT|MSVD|Office-(?:31|Home)|VisDA|DomainNet|Market-?1501'
  - 'Penn Treebank|WikiText-?\d+|SQuAD|SNLI|MNLI|SST-?[125]|TREC|MPQA|IMDB|CoNLL-?\d*|LibriSpeech|TIMIT'
  - 'Cora|Cite[Ss]eer|Pub[Mm]ed(?=,| and)|NELL|FB15[kK](?:-237)?|WN18(?:RR)?|QM9|MovieLens|Criteo|Gowalla|MIMIC-I+V?|NHANES'
  - 'ogb[nlg]?-[a-z]+\d*|(?-i:DBLP|MUTAG|PROTEINS|ENZYMES|PACS|VLCS|GSM8K|MMLU|QNLI|QQP|MRPC|CoLA|LVIS|ETT[hm][12])|ImageNette|ImageWoof|TriviaQA|HotpotQA|AG ?News|nuScenes|ScanNet|(?:PASCAL )?VOC ?20\d\d|CUB-200(?:-2011)?'
not_a_name:
  - 'among|across|over|from|to|by|since|while|when|unlike|using|following|given|however|moreover|finally|first|second|here|we|it|its|their|one|seven|eight|nine|ten|multiple|various|popular|common|task\w*|fig|tab|eq|sec'
  - 'avg|average|mean|overall|total|sum|rank|time|speed|ours?|methods?|models?|metrics?|settings?|venue|year|size|params?|parameters|flops|backbone|architecture|type|name|source|target|domain|gain|improve\w*|train|val|dev|class\w*|baselines?|reference|[A-Z]|[A-Z]?[A-Z]\d|LLMs?|GNNs?|QA|OOD|IID|ID|MRI|CT|EEG|ECG|(?-i:[DSX])(?:train|test|val|pool|init|annot|src|tgt|syn|real|[a-z])|English|Chinese|German|French'
  - 'the|this|these|that|those|our|all|each|both|for|on|in|a|an|two|three|four|five|six|several|other|some|most|many|such|new|public|real\S*|large\S*|small|standard|same'
  - 'training|test\w*|validation|benchmark\w*|table|figure|section|appendix|experiment\w*|results?|we|data\w*|synthetic|original|full|complete|offline|online|industrial|image|text|no|if|as|existing|different|\d+\w?|[23]D|RGB\S*|NLP|ML|CTR|imputed|and|of|with|[IVX]+|news|science'
uses_data:
  - '(?:we|<be>) (?:\w+ ){0,2}(?:use|used|utili[sz]e\w*|evaluat\w+|test\w*|conduct\w*|perform\w*|run|ran|train\w*|report\w*|adopt\w*|employ\w*|consider\w*|experiment\w*|validat\w+|download\w*|obtain\w*|compare\w*)'
  - '(?:experiments?|results|evaluations?) on'
several_datasets: ['(?:on|use|utili[sz]e)(?: the following)? (?:two|three|four|five|six|seven|\d+|both|several|a number of)\b<near><data_noun>']
describes_data: ['contain\w*|consist\w*|compris\w+|includ\w+|ha(?:s|ve) \d\S*|is an?|collected']
not_evaluated_on: ['pre-?train\w*|initiali[sz]\w+|future|winner|competition|such as|e\.g\.|unlike|<earlier_work>']
cohort:
  - '(?:final|analytic\w*|study|initial|total)(?: \w+){0,3} (?:sample|cohort|population|data ?set)<near> (?:of|comprised|included|consisted of|contained|was) \d\S*'
  - 'total of \d\S* (?:\w+ )?(?:participants|patients|subjects|adults|individuals|samples)'
accession: ['(?-i:GSE\d{4,}|[SED]RP\d{5,}|PRJ[NED][A-Z]\d{4,}|phs\d{6})']

# Tables whose rows or columns are datasets, and the headings of what they count.
statistics_caption: ['(?:statistics|summary|details|information|characteristics|overview|description)s? (?:of|for|on|about) (?:[\w-]+ ){0,4}<data_noun>', '<data_noun> (?:statistics|information|details|summary|characteristics|used)']
others_data: ['previous|existing|related|other|prior|compar\w+']
counted: ['#.*|\|.*|.*(?:nodes|edges|classes|samples|features|users|items|images|graphs|instances|labels|size|train\w*|test\w*|valid\w*|density|sparsity|length)']
evaluates_on: ['we (?:\w+ ){0,2}(?:evaluate|test|conduct|perform|experiment|validate|employ|use|adopt|select|show|report)\w*<far><data_noun>']

# Code that names a dataset and does not load it: its statistics, or weights that were trained on it.
not_a_loader: ['mean|std|stats|normali[sz]\w+|pre ?train\w*|weights?|policy|ckpt|checkpoints?|pth|https?|resnet\d*|vgg\d*|init']
about_loading: ['data\w*|load\w*|corpus|benchmark|task|path|dir|root']
# Library calls that fetch any dataset whose name they are given, as plain words.
loads_by_name: [loaddataset, tudataset, proppreddataset, fetchopenml, tfdsload, gymmake, getattrdatasets, datasetsdict, lmeval]
# Words of a dataset's name that any code has.
too_common: ['multi?|add|sub|imag|image|net|text|data|set|bench|eval|test|pro|mini|llm']
