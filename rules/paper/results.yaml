# How authors state a result. The format is described in ../terms.yaml.

metrics:
  auc: ['(?-i:(?<!PR[- ])(?:ROC[- ])?AU(?:RO)?Cs?)', 'area under the (?:ROC |receiver[\w -]{0,30})?curve', 'c-(?:index|statistic)']
  auprc: ['(?-i:AUPRC?|PR[- ]AUC)', 'area under the precision[- ]recall curve']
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
  r2: ['r ?(?:\^ ?2|²)(?: scores?)?', 'r2(?: scores?)?', 'r[- ]?squared?', 'coefficients? of determination']
  rmse: [rmse, 'root[- ]mean[- ]\w+ (?:errors?|deviation)']
  mse: [mse, '(?<!root[- ])mean[- ]squared?[- ]errors?']
  mape: [mape, 'mean absolute percent(?:age)? errors?']
  mae: [mae, 'mean[- ]absolute[- ]errors?']
  mcc: [mcc, 'matthews?(?:''s?)? corr\w+(?: coefficient)?']
  kappa: ['cohen(?:''?s)? kappa', 'kappa(?: score)?']
  log_loss: ['log[- ]?loss']
  wer: [wer, word error rate]
  error: ['errors?(?: rates?)?']
  perplexity: [perplexity, bpc, bits per character]
  bleu: [bleu]
  rouge: [rouge]
  cider: [cider]
  iou: ['m?iou', 'intersection[- ]over[- ]union']
  dice: [dice]
  psnr: [psnr, 'peak signal[- ]to[- ]noise ratio']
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
reported: ['<metrics>\)? (?:of|=|was|is|were)', '\d ?%? <metrics>', 'associat(?:ed|ions?) with', 'we (?:find|found|observe)']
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

# What stands before or after a number that is a gain or a gap, and no score.
before_difference: ['(?:by|(?:improvement|gain|increase|decrease|reduction|drop|margin|difference|gap)s? (?:\S+ ){0,4}?(?:of|was|is))(?: (?:up to|about|over|nearly|around|only))? ?$', '[+∆Δ] ?$']
after_difference: ['^ ?%? ?(?:\w+ )?(?:points?|pp|higher|lower|better|worse|more|less|improvements?|gains?|increase|decrease|reduction|drop|relative|absolute)']

# How tables are labelled.
short_metrics:
  auprc: ['auprc?|pr auc']
  auc: ['(?:roc ?)?au(?:ro)?c']
  accuracy: ['accs?', 'top[- ]?[15]', 'acc[15]']
  f1: ['f ?(?:score|measure)|fms']
  map: ['^map(?: ?\d+)?$']
  hazard_ratio: ['^(?-i:[as]?HR)$']
  odds_ratio: ['^(?-i:a?OR)$']
  coefficient: ['^(?:β|beta|coef\w*|estimate)$']
  error: [err]
  precision: ['prec']
  perplexity: [ppl]

# How programs label their outputs.
names_scores: ['<metrics>', '<short_metrics>', 'metrics?|measure']
splits:
  test: ['test\w*']
  training: ['train(?:ing)?']
  validation: ['val|valid|validation|dev']
split_title: ['<splits> (?:set|data|split|results?|metrics|scores?|performance)', '^<splits>$']
spread: ['std\w*|sd|se|sem|stderr|var|variance|standard (?:deviation|error)|min|max|count']
not_the_score: ['std\w*|sd|se|sem|stderr|var|variance|standard (?:deviation|error)|ci|lower|upper|time|seed|support|p(?: ?value)?$']
no_value: ['[-–—]*|nan|na|n/a|null|none|inf|oom|\.\.\.']
index_column: ['unnamed \d+|index|id|no']
no_title: ['warning|^(?:classification report|confusion matrix|results?|metrics|done)$']
in_progress: ['epochs?|iter\w*|steps?|batch']
progress_bar: ['eta \d+[smh]?', '\d+it s', '\d+s it']
repeat: ['seeds?|runs?|trials?|folds?|repeats?']
seed_or_fold: ['(?:seed|fold|repeat)s?\d*']
setting_column: ['rate|ratio|frac\w*|share|(?-i:lr)|alpha|beta|lambda|gamma|noise|level|dropout|decay|threshold|temperature|momentum|eps|epsilon|<repeat>']
another_experiment: ['ablat\w+|w o|wo|without|no|only|smoke|debug\w*|demo|quick|toy|dry|sanity|subset|\d+ ?epochs?|old|tmp']

# How labels are compared.
aside: ['(?<= )\[[\d, –-]+\]', '\[[\d, –-]+\]', '\([^()]*(?:19|20)\d\d[a-z]?\)', '(?<= )\w+ et al\b\.?,? ?(?:\d{4})?(?=\))']
without: ['w/o|wo|no']
# Words that name no experiment.
filler:
  - 'the|of|on|for|in|at|is|was|and|with|w|to|et|al|all|ours?|proposed|full'
  - 'models?|methods?|approach|algorithms?|regress(?:or|ion)|classifier|data(?:sets?)?|set|name'
  - 'test(?:ing)?|train(?:ing)?|val|valid|validation|dev|eval\w*|final|overall|total|mean|avg'
  - 'results?|res|logs?|outputs?|out|metrics?|scores?|values?|tables?|summary|performance|reports?|experiments?|exp|runs?'
  - 'info|loss|main|root'
about_a_score: ['<names_scores>', 'best|average']
# What code adds to a name's initials, for the word that `filler` leaves out: `rfr` is a random forest regressor.
after_initials: [r, c, m]
# Each row holds the names of one estimator, in papers and in libraries. These are plain words, not patterns.
estimators:
  - randomforest rf
  - decisiontree dt dtree cart
  - extratrees extratree
  - gradientboosting gradientboost gb gbm gbdt gbr gbc
  - xgboost xgb extremegradientboosting
  - lightgbm lgbm lgb
  - adaboost ada
  - svm svc svr supportvector supportvectormachine supportvectormachines
  - knn kneighbors knearestneighbors knearestneighbor knearestneighbours knearestneighbour
  - naivebayes nb gnb gaussiannb multinomialnb bernoullinb
  - logisticregression logreg lr
  - linearregression linreg lr ols
  - mlp multilayerperceptron
