# The standard techniques that a paper can claim and a run can be seen to use. The format is described in terms.yaml.

in_papers:
  survey-weighting: ['survey[- ]weight\w*', '(?:sampl\w+|survey|examination|mec|subsample) weights? (?:\S+ ){0,6}(?:appl|us|incorporat|account)\w+', 'account\w* for<near>complex (?:\w+ ){0,2}(?:survey|sampling)']
  multiple-imputation: ['multiple imputations?']
  early-stopping: ['early[- ]stop\w*']
  gradient-clipping: ['gradient[- ]clip\w*', 'clip\w* (?:the )?(?:norm of (?:the )?)?gradients?', 'gradients? (?:\w+ ){0,2}clipped']
  warm-up: ['warm-? ?up']
  label-smoothing: ['label[- ]smoothing']
  batch-normalisation: ['batch[- ]?norm\w*']
  class-weighting: ['class[- ]weight\w*|weighted (?:binary )?cross[- ]entropy|inverse (?:class )?frequenc\w+']
  oversampling: ['smote', 'over-?sampl\w+']
  outlier-removal: ['outliers (?:\w+ ){1,2}(?:removed|excluded|discarded)|(?:remov|exclud|discard)\w+ (?:the |all |any )?outliers|outlier removal']
  stratified-split: ['stratified (?:\S+ ){0,2}(?:split\w*|cross[- ]validation)']
  grouped-split: ['(?:subject|patient)[- ](?:wise|independent|level) (?:\S+ )?(?:split\w*|cross[- ]validation)', 'leave-one-(?:subject|patient)-out']

  cosine-schedule: ['cosine (?:learning[- ]rate |lr )?(?:anneal\w*|decay|schedul\w+)|cosine learning rate']
  linear-schedule: ['linear (?:learning[- ]rate |lr )?(?:decay|schedul\w+)', 'learning rate (?:\w+ ){0,2}linearly (?:decay|decreas)\w+']
  exponential-schedule: ['exponential (?:learning[- ]rate |lr )(?:decay|schedul\w+)|exponentiallr']
  polynomial-schedule: ['poly(?:nomial)?["”]? (?:learning[- ]rate |lr )?(?:decay|schedul\w+|policy)']
  step-schedule: ['(?:multi-?)?step(?:-?wise)? (?:learning[- ]rate |lr )?(?:decay|schedul\w+)|(?:multi)?steplr']
  plateau-schedule: ['reduce ?lr ?on ?plateau']
  one-cycle-schedule: ['(?:one|1)[- ]?cycle']

  cross-entropy-loss: ['cross[- ]?entropy(?: \(\w+\))? (?:loss|as (?:the|our) (?:loss|objective))']
  squared-error-loss: ['(?:mean[- ]squared?[- ]error(?: \(mse\))?|mse) (?:loss|as (?:the|our) (?:loss|objective))']
  absolute-error-loss: ['(?<!smooth )(?<!smooth-)(?:mean absolute error(?: \(mae\))?|mae|[lℓ]-?[1₁]) (?:loss|as (?:the|our) (?:loss|objective))']
  huber-loss: ['(?:huber|smooth[- ]l1) loss']
  focal-loss: ['focal loss']
  dice-loss: ['dice loss']
  triplet-loss: ['triplet (?:margin )?loss']

  flipping: ['(?:horizontal|vertical|random|left-right)\w*[ -]?flip\w*|flip(?:s|ping)(?=,| and)']
  cropping: ['random\w*[ -]?(?:resized?[ -]?)?crop\w*|resized[ -]?crop|cropping(?=,| and)']
  rotation: ['random\w*[ -]?rotat\w+|rotations?(?=,| and)']
  colour-jitter: ['colou?r[ -]?(?:jitter\w*|distortions?)']
  blurring: ['gaussian[ -]?blur\w*']
  greyscale: ['(?:random\w*[ -]?)gr[ae]y-?scal\w+|gr[ae]yscale(?=,| and)']
  solarisation: ['solari[sz]\w+']
  erasing: ['random[ -]?erasing|cutout']
  mixup: ['mix-?up']
  cutmix: [cutmix]
  auto-augment: ['(?:rand|auto|trivial)-?augment']

  macro-averaging: ['macro[- ]averag\w+ (?:\w+ )?f-?1', 'macro[- ]?f-?1']
  micro-averaging: ['micro[- ]averag\w+ (?:\w+ )?f-?1', 'micro[- ]?f-?1']
  weighted-averaging: ['weighted[- ](?:averag\w+ )?f-?1']

  min-max-scaling: ['min[- –]?max (?:normali[sz]|scal)\w+']
  standard-scaling: ['z[- ]scores? (?:normali[sz]|standardi[sz]|scal)\w+|standard ?scaler']

# A run has one of each of these families, or the paper lists several.
families:
  schedule: ['.*-schedule']
  loss: ['.*-loss']
  averaging: ['.*-averaging']
  scaling: ['.*-scaling']
  augmentation: ['flipping|cropping|rotation|colour-jitter|blurring|greyscale|solarisation|erasing|mixup|cutmix|auto-augment']
# These prepare the data, so each program that trains needs them.
for_each_program: ['outlier-removal|oversampling']

applied:
  - 'we (?:\w+ ){0,2}(?:us|appl|adopt|employ|perform|train|conduct|fit|account|add|clip|evaluat|incorporat|utili[sz]|report|augment|remov|exclud|optimi[sz]|fine-?tun)\w*'
  - '<be> (?:\w+ )?(?:used|applied|adopted|employed|performed|trained|conducted|fitted|fit|clipped|estimated|examined|assessed|evaluated|incorporated|utili[sz]ed|augmented|removed|excluded|reported|optimi[sz]ed)'
  - 'analyses (?:\w+ )?(?:used|incorporated|accounted)'
  - 'augmentations?<far>(?:includ|consist|compris)\w+'
not_applied: ['<not>', 'instead|rather than|could|would|may|can|future|baselines?|ablation|<earlier_work>|they|typically|commonly|usually|often|widely|compar\w+|replac\w+', '(?:methods|techniques|approaches|works) such as']
background: ['related|background|preliminar\w+|literature']
augments: ['augment\w*']
# The sentence gives only examples, or points to somebody else's list.
is_open_list: ['such as|e\.g\.|etc|like|follow\w*|standard|same as|default|among others']

# These match a name in the code, as words.
in_code:
  survey-weighting: ['svy\w*|as survey\w*|wls$|^(?:(?:freq|var|sample|case) )?weights?(?: col)?$|Taylor\w+']
  multiple-imputation: ['mice\w*|iterative imputer|amelia|areg impute|miss forest|mi']
  early-stopping: ['early ?stop\w*|patience|stopper']
  gradient-clipping: ['clip (?:grad\w*|by (?:global )?(?:norm|value))|grad\w* clip\w*|clipnorm|max grad norm']
  warm-up: ['warm ?up\w*|noam\w*|one cycle\w*']
  label-smoothing: ['label smooth\w*']
  batch-normalisation: ['batch ?norm\w*']
  class-weighting: ['(?:class|pos) weights?|weighted (?:\w+ )?(?:loss|cross entropy)']
  oversampling: ['smote\w*|over ?sampl\w+|adasyn']
  outlier-removal: ['outliers?|iqr']
  stratified-split: ['stratif\w+|create data partition|create folds']
  grouped-split: ['(?:stratified )?group (?:k ?fold|shuffle split)|leave \w+ groups? out|loso']
  cosine-schedule: ['cosine (?:anneal\w*|decay|sched\w*|lr\w*|with)|^cos(?:ine)?$']
  linear-schedule: ['linear (?:sched\w*|lr|decay)|^linear$']
  exponential-schedule: ['exponential (?:lr|decay)']
  polynomial-schedule: ['poly(?:nomial)? ?(?:lr\w*|decay|sched\w*)|^poly$']
  step-schedule: ['step ?lr|piecewise constant\w*|^(?:multi ?)?step$']
  plateau-schedule: ['\w*on ?plateau|^plateau$']
  one-cycle-schedule: ['one ?cycle\w*']
  cross-entropy-loss: ['cross ?entropy\w*|nll ?(?:loss)?|bce\w*|ce loss|logloss']
  squared-error-loss: ['mse ?(?:loss)?|squared ?error']
  absolute-error-loss: ['(?<!smooth )l1 ?loss|mae loss']
  huber-loss: ['huber\w*|smooth l1\w*']
  focal-loss: ['focal\w*']
  dice-loss: ['dice\w* (?:\w+ )?loss|dice ?\w*loss']
  triplet-loss: ['triplet\w*']
  flipping: ['\w*flip\w*']
  cropping: ['rand\w* (?:\w+ )?crop\w*']
  rotation: ['rotat\w+|rot90|affine']
  colour-jitter: ['colou?r jitter']
  blurring: ['\w*blur\w*']
  greyscale: ['random gr[ae]yscale|to gray']
  solarisation: ['solari[sz]\w+']
  erasing: ['erasing|cutout|coarse dropout']
  mixup: ['mix ?up']
  cutmix: ['cut ?mix']
  auto-augment: ['(?:rand|auto|trivial) ?aug\w*']
  macro-averaging: [macro]
  micro-averaging: [micro]
  weighted-averaging: [weighted]
  min-max-scaling: ['min ?max\w*']
  standard-scaling: ['standard ?scaler|z ?score']
# Code that has one of these may do it by hand, or through a library. That supports nothing, and rules out an accusation.
hinted:
  early-stopping: ['early|stop\w*|bad (?:count\w*|epochs?)|no improve\w*|wait|tolerance|best (?:\w+ )?(?:epoch|model|state|weights)']
  gradient-clipping: ['clip\w*|max norm|clamp|trainer']
  warm-up: ['warm\w*']
  label-smoothing: ['smooth\w*']
  batch-normalisation: ['bn\d?|resnet\d*|norm\w*']
  class-weighting: ['weights?|balanced']
  oversampling: ['up ?sampl\w+|re ?sampl\w+|balanc\w+|weighted random sampler']
  outlier-removal: ['quantile|percentile|z ?score|isolation forest']
  stratified-split: ['strat\w+|cross val\w*|\w*search cv']
  grouped-split: ['group\w*|subj\w*|patients?']
  cosine-schedule: ['cos|one cycle\w*']
  linear-schedule: ['lambda lr|trainer']
  polynomial-schedule: ['power|lambda lr']
  exponential-schedule: ['step lr|lambda lr']
  step-schedule: ['adjust \w+|milestones|lr decay|lambda lr']
  cross-entropy-loss: ['log\w*|labels|ce']
  squared-error-loss: ['square|pow|norm|l2\w*']
  absolute-error-loss: ['abs|mae|l1']
  dice-loss: ['dice\w*|dc']
  flipping: ['mirror\w*|create transform']
  cropping: ['\w*crop\w*|create transform']
  rotation: ['spatial transform|rand ?augment']
  colour-jitter: ['brightness|jitter\w*|create transform']
  greyscale: ['gr[ae]y\w*']
  erasing: ['reprob|erase']
  min-max-scaling: ['min|max']
  standard-scaling: ['std|sd|scale']
# What code calls in its place. The members of a family stand in for each other too.
rivals:
  survey-weighting: ['(?:ols|lm|glm|logit|Linear Regression|coxph)$']
  multiple-imputation: ['(?:Simple Imputer|fillna)$']
  stratified-split: ['(?:train test split|KFold)$']
  grouped-split: ['(?:train test split|(?:Stratified )?KFold)$']
# A reader needs to be told of these. A paper that has one of the words has told.
to_disclose:
  gradient-clipping: ['clip\w*']
  label-smoothing: ['smooth\w*']
  class-weighting: ['weight(?:ed|ing)|class weights?|balanc\w+|imbalanc\w+']
  oversampling: ['\w*sampl(?:ing|ed)|smote']
  flipping: ['flip\w*|mirror\w*']
  cropping: ['crop\w*']
  rotation: ['rotat\w+|affine']
  colour-jitter: ['jitter\w*|colou?r (?:dist|aug|trans)\w+|brightness']
  blurring: ['blur\w*']
  greyscale: ['gr[ae]y-? ?scal\w+|colou?r drop\w*']
  solarisation: ['solari[sz]\w+']
  erasing: ['eras\w+|cutout']
  mixup: ['mix-?up']
  cutmix: [cutmix]
  auto-augment: ['(?:rand|auto|trivial)-? ?aug\w*']
# The functions whose `average` says how a score is averaged over classes.
averages: ['f1 score|fbeta score|precision recall fscore support|F1Score']

# Published networks that come in several sizes.
backbone:
  - '(?:wide-?)?resnet[- ]?\d{2,3}|resnext[- ]?\d{2,3}|densenet[- ]?\d{3}|vgg[- ]?1\d|efficientnet[- ]?b\d|mobilenet[- ]?v\d'
  - '(?:vit|deit|swin|convnext)[- ](?:tiny|small|base|large|huge|(?-i:[TSBLH]))(?:/\d\d)?'
  - '(?:bert|roberta|deberta|electra|bart|t5)[- _]?(?:small|base|large)'
builds_on: ['backbones?|encoders?|feature extractors?|base (?:model|network)|initiali[sz]\w+|pre-?trained|fine-?tun\w+']

# An estimator that the paper says it left at its library's defaults.
keeps_defaults: ['(?:hyper-?)?(?:parameters?|settings)<near> (?:at|to) (?:their |the )?defaults?|default (?:hyper-?)?(?:parameters|settings)']
estimators:
  SVM: ['(?-i:SV[MCR]s?)|support vector \w+|linear SV[CR]']
  logistic regression: ['logistic regression|(?-i:LR)']
  random forest: ['random forest\w*']
  XGBoost: ['xgboost|XGB\w+']
  LightGBM: ['lightgbm|LGBM\w+']
# These arguments change how an estimator runs, and not what it learns.
incidental: ['random state|seed|n jobs|nthread|verbos\w+|silent|probability|max iter|cache size|use label encoder|eval metric|device|tree method|solver']
