# Survey designs and regression models, in code and in papers. The format is described in terms.yaml.

# These match source text.
uses_nhanes: ['\w*nhanes\w*', 'sdmv(?:psu|stra)|wt(?:mec|int|saf)(?:[24]yr|prp)|ridageyr|sdp(?:psu|stra)6']
four_year_weight: ['\w*4yr\w*']
pandemic_share: ['3\.2|0\.615\d*']
replicate_weights: ['\w*(?:repweights?|repw|svrepdesign|replicate\w* weights?|withReplicates)\w*']
predicts: ['train_test_split|createDataPartition|initial_split|cross_val\w+|vfold_cv|test_?(?:set|data|df)|x_test']
infers: ['(?:print_)?summary2?|bse|confint|conf_int|tidy|pvalues|anova|tbl_regression|coeftest']
other_data: ['gwas|snps?|mendelian|TwoSampleMR|simulat\w+']
cycles:
  '1999': ['1999[-_–]?(?:20)?00']
  '2001': ['2001[-_–]?(?:20)?02', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_B)|demo_b']
  '2003': ['2003[-_–]?(?:20)?04', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_C)|demo_c']
  '2005': ['2005[-_–]?(?:20)?06', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_D)|demo_d']
  '2007': ['2007[-_–]?(?:20)?08', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_E)|demo_e']
  '2009': ['2009[-_–]?(?:20)?10', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_F)|demo_f']
  '2011': ['2011[-_–]?(?:20)?12', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_G)|demo_g']
  '2013': ['2013[-_–]?(?:20)?14', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_H)|demo_h']
  '2015': ['2015[-_–]?(?:20)?16', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_I)|demo_i']
  '2017': ['2017[-_–]?(?:20)?18', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_J)|demo_j']
  pre-pandemic: ['2017[-_–]?(?:march[-_ ]?)?(?:20)?20', '(?-i:P_[A-Z]{3}[A-Z\d_]*)(?=\.\w+$)|p_demo']
  '2021': ['2021[-_–]?(?:20)?2[23]', '(?-i:[A-Z][A-Za-z\d_]{1,8}[A-Z\d]_L)|demo_l']
# The first cycle's tables have no letter.
first_cycle_file: ['(?:demo|(?-i:[A-Z]{3}[A-Z\d]{0,4}))(?:\.xpt)?']
rescales_weight: ['\w*(?:wt|weight)\w*\W{0,6}[/*]', '\* ?\S{0,40}(?:wt|weight)\w*', 'div|divide|mul|multiply']

# These match the last name of what is called.
declares_design: ['svydesign|as_survey_design|as_survey']
# samplics makes an estimator, and gives the design to one of its methods.
estimator: ['(?-i:TaylorEstimator|SurveyGLM|Tabulation|CrossTabulation|Ttest)']
estimates: ['estimate|tabulate|compare']
estimates_with_design: ['svy\w+|survey_\w+|<estimator>']
fits: ['lm|glm|glm\.nb|coxph|ols|wls|gls|gee|lrm|cph|logit|probit|poisson|mnlogit|phreg|multinom|polr']
also_no_fit: ['logit|probit|poisson']
# lifelines makes a model, and gives the data to its `fit`.
survival_model: ['CoxPHFitter']
weighted_tests: ['ttest_ind']
sets_covariance: ['fit|get_robustcov_results|cov_cluster|vcovCL|vcovCR|coeftest|robcov']
drops_rows: ['filter|subset|query']
drops_missing: ['drop_na|na\.omit|dropna|drop_nulls|complete\.cases']
tests_rows: ['is\.na|complete\.cases|notna|notnull|isin|between']
stacks: ['concat|rbind|rbind\.fill|bind_rows|rbindlist|list_rbind|map2?_dfr?|[ip]map_dfr|vstack']
joins: ['merge|join|(?:left|inner|full)_join']
folds: ['do\.call|reduce']
groups_rows: ['groupby|group_by|unique|split|tapply|rowsum|aggregate']
reads: ['read\w*|read\.\w+|fread|load|load_\w+|import|vroom|nhanes|<reads_by_year>|sasxport\.get']
# RNHANES takes a table's name and then its cycle.
reads_by_year: ['nhanes_load_data']
writes: ['save|saveRDS|write\w*|write\.\w+|fwrite|dump|to_(?:csv|parquet|pickle|feather|excel|stata)']
maps: ['[ls]apply|[ip]?map\w*']
sets_columns: ['mutate|transmute|transform|assign|with_columns|rename|select|update']
converts: ['I|as\.numeric|as\.double|(?:as\.)?factor|astype|to_numeric|to_numpy|values|copy|array|asarray|loc|iloc|reset_index|series|col|(?:as\.)?formula|FloatVector|sorted|sort|unlist|unname|tuple']
chooses: ['ifelse|if_else|fifelse|case_when|coalesce|where|fillna|combine_first|get']
joins_path: ['file\.path|here|join|joinpath|path|glob']
joins_text: ['paste0?|str_c']
sets_reference: ['relevel|fct_relevel']

# These match an argument's name, or the name of what is called and the argument's position from 0.
weight_argument: ['(?:freq_|var_)?weights?|weights_col|samp_weight|wgt']
weight_position: ['(?-i:WLS) 2']
clusters_argument: ['psu|clusters?|cluster_col|groups']
design_clusters_argument: ['ids?']
clusters_position: ['svydesign 0|as_survey\w* 1|(?-i:GEE) 2|gee 1']
strata_argument: ['strata|stratum']
strata_position: ['svydesign 2']
other_design_argument: ['probs?|rep_wgts|repweights']
# These match what is done with a fit.
makes_predictions: ['predict\w*|survfit']
reads_estimates: ['<infers>|coef\w*|params|vcov|se\.fit|interval|get_prediction|stargazer|tab_model|modelsummary']

# These match the whole name of a column.
variables:
  two-year weight: ['^(?:wt\w*2yr|wtdrd1|wtdr2d)$']
  four-year weight: ['^(?:wt\w*4yr)$']
  pre-pandemic weight: ['^wt\w*pr?p$']
  psu: ['^sdmvpsu$']
  person: ['^seqn$']

# These match names, as words.
# Dropping rows by one of these leaves the design whole: they were never sampled for it, or are a whole cycle or copy.
harmless_filter: ['\w*weights?\w*|wt\w*|\w*psu\w*|\w*stra(?:ta|tum)?\d?|sdmv\w+|ridstatr|sddsrvyr|cycles?|years?|yr|waves?|survey\w*|release|\w*pandemic|imp\w*|source|period|seqn', '^(?:is na|not(?:na|null)) id(?: \w+)?$|^not(?:na|null) \w+ id$']
cycle_column: ['sddsrvyr|cycles?|years?|yr|waves?|survey\w*|release|\w*pandemic|source|period']
not_cycle_column: ['weights?|wt|age|surv|follow\w*|is na|not(?:na|null)']
cluster_column: ['\w*psu\w*']
no_value: ['na|nan']
follow_up: ['mort\w*|deaths?|lmf']
mask: ['mask|keep|cond\w*|eligible|includ\w+|exclud\w+|complete']
sampling_weight: ['wt\w*|(?:survey|svy|sampl\w+|mec|exam\w*|pooled|nhanes) (?:weights?|wt|w)|weights? (?:mec|pooled)|mec\d*yr']
no_cluster: ['^~? ?(?:[01]|(?!\w*(?:psu|clus))(?:\w+_)?(?:seqn|id))$']
# A fit that is labelled like this is a check or a comparison, and not the estimate.
auxiliary: ['unweighted|unwt\w*|uw|naive|vif|zph|collinear\w*|propensity|ps|ipw|iptw|imput\w+|resid\w*|diagnos\w*|outliers?|check\w*|calibrat\w+|null']

covariates:
  age: ['age\w*|ridageyr|hsageir']
  sex: ['sex\w*|gender\w*|riagendr|hssex|(?:fe)?male']
  race: ['race\w*|ethnic\w*|eth|ridreth\d?|dmarethn|black|hispanic']
  education: ['edu\w*|dmdeduc\d?|school\w*|college']
  income: ['income\w*|poverty\w*|pir\w*|\w*fmpir|ses']
  body mass index: ['bmi\w*|body mass|bmxbmi|obes\w+']
  smoking: ['smok\w*|smk\w*|smq\w*|tobacco|cotinine|cig\w*']
  alcohol: ['alcohol\w*|alc|drink\w*|alq\w*|etoh']
  physical activity: ['physical\w*|activity|active|exercise|paq\w*|pa|mets?|mvpa']
  diabetes: ['diab\w*|dm|t2dm?|diq\w*']
  hypertension: ['hypertens\w+|htn|hbp|bpq\w*']
  marital status: ['marital\w*|marri\w+|dmdmart\w*']
  energy intake: ['energy\w*|kcal\w*|\w*kcal|calori\w+']

# These match sentences.
adjusted_for: ['(?:adjust(?:ed|ing)|controll(?:ed|ing)) for']
not_ours: ['<not>|unable|<earlier_work>|et al|they']
ends_list: ['was|were|had|showed|remained|associat\w+|we']
sample_only: ['unweighted|not (?:be )?(?:nationally representative|generali[sz]\w+ to the)|(?:did not|do not|without) (?:us|appl)\w+ (?:\w+ ){0,2}weights']
population: ['nationally representative|(?:us|u\.s\.|american|national) (?:adults?|population|children|prevalence|estimates)']
uses_seer: ['(?-i:SEER)|surveillance,? epidemiology,? and end results']
seer_details:
  the database: ['seer[- *]?(?:research (?:plus )?data|\d{1,2})|\d{1,2} (?:\w+ )?(?:registries|regs)|seer-medicare']
  the submission: ['nov(?:ember|\.)?,? (?:19|20)\d\d\W{0,3}(?:data )?sub(?:mission)?|(?:19|20)\d\d submission|released (?:in |on )?\w+ (?:19|20)\d\d']
  the selection of cases: ['icd-?o\S*|site (?:re)?codes?|histolog\w+ codes?|(?:inclusion|exclusion|eligibility) criteria|were excluded|we excluded']
speaks_of_missing: ['missing\w*|complete[- ]cases?|complete (?:data|information)|imput\w+|listwise|incomplete']
speaks_of_reference: ['referen(?:ce|t)|ref|compared (?:to|with)|relative to|versus|vs']
