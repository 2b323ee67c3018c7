# How authors describe their splits, their repeats and their data. The format is described in ../terms.yaml.

parts:
  train: ['train(?:ing)?']
  validation: ['val|valid|validation|dev|development|evaluation(?=,? and test)']
  test: ['test(?:ing)?|evaluation|held-out']
part_set: ['<parts>(?: ?/ ?<parts>)*(?: \(\d+%\))? (?:data ?)?(?:sets?|splits?|splitting|data|subsets?|samples?|folds?)']
divides:
  - 'split\w*|divid\w+|partition\w*|h[eo]ld[- ]out|set aside|reserv\w+|leave-one-out'
  - '(?:sampl|select|cho[os]+|us|utili[sz]|tak)\w* <far>(?:as|for) (?:the |a |our )?(?=<parts> (?:data ?)?sets?|validation|testing\W*$)'
describes_split:
  - '<divides><far>(?:<part_set>|(?:for|as) (?:the |a )?<parts>|<parts>(?:,| and|/) ?<parts>)'
  - '(?:<part_set>|<parts>(?:,| and|/) ?<parts>)<far><divides>'
  - '(?:train|training)(?: ?/ ?<parts>)+(?: set)? split\w*'
  - '(?:for|as) (?:the )?training<far>(?:for|as) (?:the )?(?:test|evaluation|validation)\w*'
  - '<part_set><near> (?:contains?|consists?|consisted|comprises?|ha(?:s|ve)|is (?:chosen?|built|drawn|taken))'
  - '(?:no|not any) (?:\S+ ){0,3}(?:is|are) shared between'
  - 'ratio of <parts>'
  - 'as the source domain<far>as the target domain'
  - '(?:random|fixed|standard|official|public)(?: \S+)? splits'
# Without a "we", such a sentence explains splits, and reports none.
in_general: ['^(?:\d+\. )?(?:let|suppose|if|such an?)', 'typically|usually|cannot|might']
hardware: ['gpus?|cpus?|learning rate']
makes_validation_set:
  - '(?:sampl\w+|select\w*|h[eo]ld[- ]out|set aside|reserv\w+|us\w+|split\w*|divid\w+)\b<far>(?:as|for|into)<near> (?:validation|dev|development)'
gives_share: ['\d ?(?:%|percent)<far> (?:as|for|to (?:form|constitute)) (?:the |a |our )?<parts>']
cross_validation: ['cross[- ]?validat\w+|(?-i:CV)|folds']

repeats: ['repeat\w*|run|ran|runs|test\w*|train\w*|conduct\w*|perform\w*|averag\w+']
run_noun: ['(?:(?:different|independent|random|separate|repeated|training|individual),? ){0,3}(?:runs|seeds|trials|repetitions|repeats|initiali[sz]ations|restarts)']
not_runs: ['clinical|randomi[sz]ed|controlled|search|participants?|subjects?|faster|slower|larger|smaller|more|less|higher|lower']

data_noun: ['data ?sets?|benchmarks?|corpus|corpora|databases?']
# Benchmarks that papers name without saying "dataset".
well_known:
  - '(?:Fashion-?|[EK])?MNIST|CIFAR(?:-?100?)?|SVHN|STL-?10|(?:Tiny[- ]?|mini-?)?ImageNet|(?:MS[- ]?)?COCO|Cityscapes|ADE20K|KITTI|CelebA|LSUN|Omniglot|ShapeNet|ModelNet\d*'
  - 'Kinetics(?:-\d+)?|UCF-?101|HMDB-?51|MSR-?VTT|MSVD|Office-(?:31|Home)|VisDA|DomainNet|Market-?1501'
  - 'Penn Treebank|WikiText-?\d+|SQuAD|SNLI|MNLI|SST-?[125]|TREC|MPQA|IMDB|CoNLL-?\d*|LibriSpeech|TIMIT'
  - 'Cora|Cite[Ss]eer|Pub[Mm]ed(?=,| and)|NELL|FB15[kK](?:-237)?|WN18(?:RR)?|QM9|MovieLens|Criteo|Gowalla|MIMIC-I+V?|NHANES'
not_a_name:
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
