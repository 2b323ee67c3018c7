# How authors state a result. The format is described in ../terms.yaml.

metrics:
  auc: ['(?-i:(?:ROC[- ])?AU(?:RO)?Cs?)', 'area under the (?:ROC |receiver[\w -]{0,30})?curve', 'c-(?:index|statistic)']
  auprc: ['(?-i:AUPRC?)']
  accuracy: ['accurac(?:y|ies)']
  f1: ['f-?1(?!,\d)(?:[- ]scores?)?', 'f-(?:score|measure)']
  map: ['(?-i:[mM]AP)', '(?:mean )?average precision']
  precision: [precision]
  recall: ['recall(?! that)']
  sensitivity: ['sensitivity(?! analys| to| of [^\d])']
  specificity: [specificity]
  ndcg: [ndcg]
  hit_ratio: ['hit[- ]rat(?:io|e)', 'hits?(?=@)', 'hr(?=@)']
  mrr: [mrr]
  rmse: [rmse]
  mse: [mse]
  mae: [mae]
  log_loss: ['log[- ]?loss']
  wer: [wer, word error rate]
  error: ['errors?(?: rates?)?']
  perplexity: [perplexity, bpc, bits per character]
  bleu: [bleu]
  rouge: [rouge]
  cider: [cider]
  iou: ['m?iou']
  dice: [dice]
  psnr: [psnr]
  ssim: [ssim]
  fid: [fid]
  correlation: [correlation]
  hazard_ratio: ['hazard ratios?', '(?-i:a?HR)(?=[ =:,]+\d)']
  odds_ratio: ['odds ratios?', '(?-i:a?OR)(?=[ =:,]+\d)']
  risk_ratio: ['(?:risk ratio|relative risk)s?', '(?-i:RR)']
  coefficient: ['β(?= ?=)']
  click_through_rate: ['(?-i:CTR)(?! predict)']
  speed: [fps, frames per second, 'speed-?ups?']

wins:
  - 'out-?perform(?:s|ed|ing)?'
  - 'surpass(?:es|ed|ing)?'
  - 'beats?'
  - '(?:achiev|obtain|attain|reach|yield|set|establish|match|deliver|give|show)\w* (?:\S+ ){0,4}(?:state[- ]of[- ]the[- ]art|best|superior|highest|lowest)'
  - '(?:perform|work)s? (?:\w+ly |much )?(?:better|best|favou?rably)'
  - '(?:improve[sd]?|improvements?|gains?) (?:\w+ )?(?:over|upon|on the state)'
  - '(?:significant|substantial|consistent|considerable) (?:\w+ )?(?:improvements?|gains?)'
  - 'superior(?:ity)? (?:to|over|of|performance)'
gain: ['improv\w+', 'gains?', 'reduc\w+', 'boost\w*', 'achiev\w+', 'reach\w*', 'attain\w*', 'obtain\w*', lift, 'lower(?:s|ed)']
reported: ['<metrics> (?:of|=|was|is|were)', '\d ?%? <metrics>', 'associat(?:ed|ions?) with', 'we (?:find|found|observe)']
experiments_show: ['(?:experiments?|results|evaluations?|analysis)<far> (?:show|demonstrate|indicate|confirm|reveal)\w*']
against_others: ['state[- ]of[- ]the[- ]art', 'baselines?', '(?:previous|existing|other|compared|competing) (?:methods|models|approaches|works?)']
# A cheap first test, which every result must pass.
outcome: ['<wins>', '<gain>', '<metrics>']

our_method: [we, our, ours, the proposed]
others_result: ['<citation>', '<earlier_work>', they, the authors]
not_a_result:
  - '\?$'
  - '^(?:\(\w\) )?(?:table|figure|fig\.) ?\w+[:.]'
  - '(?:may|might|could|would|should|will|expect\w*|hope|aims?|whether|if)'
  - '(?:we|<be>) (?:\w+ )?(?:set|fixed|initiali[sz]ed|split|defined)'
  - 'learning rate|weight decay|bold\w*|underlined|trade-off (?:value|parameter)|to (?:obtain|achieve)'
  - '^(?:the )?p-values?|(?:that|which) (?:achieves?|gives?|yields?) the best|they achieve'

not_a_score:
  - '(?:tables?|figures?|figs?\.|sections?|sec\.|eqs?\.|equations?|appendix|version|python|pytorch|v|§) ?\(?[\d.]+'
  - '\d+% (?:CI|confidence intervals?)[^;)\]]*'
  - '(?:IQR|CI|SD)[^;)\]]*'
  - 'p(?:-values?)? ?[<=>≤] ?[\d.]+'
  - '(?<=±) ?[\d.]+'
  - '(?<=± )[\d.]+'
  - '[\d.]+% of the'
  - '[\d.]+% of (?:training|labell?ed|data|users|nodes|samples)'
  - '\{[^}]*\}'
  - '[\d.]+ ?(?:h|hours|min|minutes|million|billion)'

# How tables are labelled.
short_metrics:
  accuracy: ['accs?', 'top-?1']
  error: [err]
  precision: ['prec']
  perplexity: [ppl]
results_caption: ['<metrics>', 'results?|performances?|compar\w+|ablation\w*|scores?|evaluat\w+|associations?']
other_caption: ['statistics|characteristics|hyper-? ?parameters?|settings|architectures?|configurations?|notations?|summary of (?:the )?data\w*|description']
not_a_result_column: ['params?|parameters|flops|gflops|macs|depth|layers|size|year|memory|time|seconds|#\w*|p(?:[- ]?value)?|ci|n|λ|α']
our_row: ['ours?|proposed|this (?:paper|work)']

# How programs label their outputs.
names_scores: ['<metrics>', '<short_metrics>', 'metrics?|measure']
other_split: ['train\w*|val|valid\w*|dev']
not_the_score: ['std\w*|sd|sem|stderr|var|variance|ci|lower|upper|loss|time|seed|(?:train\w*|val|valid\w*|dev)(?!.*test)']
in_progress: ['epochs?|iter\w*|steps?|batch']
progress_bar: ['eta \d+[smh]?', '\d+it s', '\d+s it']
repeat: ['seeds?|runs?|trials?|folds?|repeats?']
setting_column: ['rate|ratio|frac\w*|share|lr|alpha|beta|lambda|gamma|noise|level|dropout|decay|threshold|temperature']
another_experiment: ['ablat\w+|w o|wo|without|no|only|smoke|debug\w*|demo|quick|toy|dry|sanity|subset|\d+ ?epochs?|old|tmp']
