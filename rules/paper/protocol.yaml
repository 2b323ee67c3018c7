# How authors describe their splits and their repeats. The format is described in ../terms.yaml.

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
  - '(?:split|divided) into \d+ ?% and \d+ ?%'
  - 'as the source domain<far>as the target domain'
  - '(?:random|fixed|standard|official|public)(?: \S+)? splits'
# Without a "we", such a sentence explains splits, and reports none.
in_general: ['^(?:\d+\. )?(?:let|suppose|if|such an?)', 'typically|usually|cannot|might']
hardware: ['gpus?|cpus?|learning rate']
makes_validation_set:
  - '(?:sampl\w+|select\w*|h[eo]ld[- ]out|set aside|reserv\w+|us\w+|split\w*|divid\w+)\b<far>(?:as|for|into)<near> (?:validation|dev|development)'
gives_share: ['\S*\d ?(?:%|percent|portion|fraction)<far> (?:as|for|to (?:form|constitute)) (?:the |a |our )?<parts>']
test_share: ['(?:(?:size|ratio|proportion|share) of (?:the )?test(?:ing)? (?:data ?)?(?:set|data)|test(?:ing)?(?: set)?[ _](?:size|ratio))(?: (?:is|was))?(?: set)?(?: (?:to|as|of))?']
evenly: ['(?:split|divid)\w* (?:\w+ ){0,3}(?:evenly|equally|in half)|(?:evenly|equally) (?:split|divid)\w*']
cross_validation: ['cross[- ]?validat\w+|(?-i:CV)|folds']

repeats: ['repeat\w*|run|ran|runs|test\w*|train\w*|conduct\w*|perform\w*|averag\w+']
run_noun: ['(?:(?:different|independent|random|separate|repeated|training|individual),? ){0,3}(?:runs|seeds|trials|repetitions|repeats|initiali[sz]ations|restarts)']
copies: ['(?:(?:independent|separate|different) )?(?:models|networks|copies|instances) (?:of|for) each']
# The trials of a search are not repeats of an experiment.
searches: ['optuna|(?-i:TPE)|(?:random|bayesian|hyper-?parameter) (?:search|optimi[sz]ation)<near>trials|trials<near>(?:search|tun\w+)|restarts of']
not_runs: ['clinical|randomi[sz]ed|controlled|search|participants?|subjects?|faster|slower|larger|smaller|more|less|higher|lower']
