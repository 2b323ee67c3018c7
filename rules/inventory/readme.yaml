# What READMEs say. The format is described in ../terms.yaml.

# It promises code.
promises_code:
  - '\b(official|our|reference|pytorch|tensorflow|keras|jax)\b.{0,30}\b(code|codebase|implementation)\b'
  - '\b(code|codes|codebase|implementation)\b.{0,20}\b(for|of|accompanying|to reproduce)\b'
  - '\b(code|codes|codebase|implementation)\b.{0,40}\b(soon|will be|is coming|to be released|on the way)\b'
  - '\bwill\b.{0,20}\b(release|upload|publish|open.?source)\b.{0,30}\b(code|codes|implementation)\b'

# It says that there is none, which is no promise.
withholds_code:
  - '\b(cannot|can not|can.t|unable to|will not|won.t|not (be )?(able|allowed|permitted))\b'
  - '\b(on|upon) (reasonable )?request\b'

# It says that validation data chooses the model.
selects_on_validation:
  - '\b(best|select\w*|chos\w+|choose|tun\w+|early.stop\w*)\b.{0,60}\b(on|using|by|with)\b.{0,20}\b(validation|dev|development)\b'

# It states a result.
states_result:
  - '\b(accuracy|acc|f1|auc|auroc|error|mAP|mIoU|dice|bleu|psnr|recall|mae|rmse)\b\W.{0,30}\b\d{1,2}\.\d'
  - '\b\d{1,2}\.\d+ ?%? (\w+ )?(accuracy|f1|auc|auroc|error|mAP|mIoU|dice|bleu)\b'

# It links to somewhere that may hold the code.
links_elsewhere:
  - '(github\.com|gitlab\.com|bitbucket\.org|gitee\.com|huggingface\.co)/(?!user-attachments)[\w.-]+/[\w.-]+/?(tree/\S*)?([\s)>"]|$)'
  - '(zenodo\.org|osf\.io|codeocean\.com|colab\.research\.google\.com|drive\.google\.com)/'

# It says that this is not the authors' own code.
not_the_original:
  - '^(?:the|a) (?:original|reference|official|authors.?) (?:\w+ )?(?:implementation|code) (?:is|can be) (?:available|accessible|found)'
  - '^(?:this (?:\w+ )?is )?(?:an? |my )?(?:unofficial|third.party) (?:[\w-]+ )?(?:re-?)?implementation'

# What it can promise, besides code.
training_code: ['train(?:ing)?(?:,| and|/| &)?(?: ?(?:evaluation|testing|test|inference))? (?:codes?|scripts?|pipeline)', '(?:codes?|scripts?) (?:for|to) train\w*']
evaluation_code: ['(?:evaluation|eval|testing|test)(?: and training)? (?:codes?|scripts?)', '(?:codes?|scripts?) (?:for|to) (?:train\w* and )?evaluat\w*']
weights:
  - '(?:pre-?train(?:ed|ing)|trained|fine-?tuned) (?:[\w-]+ )?(?:models?|networks?|weights|parameters|checkpoints?)'
  - '(?:model|our|the) (?:weights|checkpoints?)'
data: ['(?:the|our|all|(?:pre-?)?processed) (?:[\w-]+ )?data(?: ?sets?)?(?! (?:loaders?|folder|directory|path|format|augmentation|\w*processing|preparation|generation))']
gives: ['we (?:also |have |further |now )?(?:provide|release|share|include|offer|upload|publish)d?', 'download', '(?:repo(?:sitory)?|project) (?:also )?(?:contains|includes|provides)']
given: ['(?:<be>|has been|have been) (?:also |now |all |publicly )?(?:provided|available|included|released|uploaded|downloaded)']
later: ['(?:will|to) be (?:\w+ )?(?:released?|available|uploaded|provided|added|published)', 'coming(?: soon)?', 'soon']
defers_code: ['codes?<near><later>']
will_give: ['will (?:\w+ )?(?:release|upload|publish|provide|add|share)']
promises:
  training_code: ['<gives><near><training_code>', '<training_code><near><given>', '^\[x\]<near><training_code>']
  evaluation_code: ['<gives><near><evaluation_code>', '<evaluation_code><near><given>', '^\[x\]<near><evaluation_code>']
  weights: ['<gives> (?:[\w-]+,? ){0,3}<weights>', '<weights><near><given>']
  data: ['<gives> (?:[\w-]+,? ){0,2}<data>', '<data> <given>']
defers:
  training_code: ['<training_code><near><later>', '<will_give><near><training_code>']
  evaluation_code: ['<evaluation_code><near><later>', '<will_give><near><evaluation_code>']
  weights: ['<weights><near><later>', '<will_give><near><weights>']
  data: ['<data><near><later>', '<will_give><near><data>']
refusal:
  - '(?:cannot|can not|can.t|unable to|will not|won.t|do not|don.t|does not|not (?:be )?(?:able|allowed|permitted) to)(?: \w+){0,2} (?:share|release|provide|publish|distribute|redistribute|include|upload|make|made)d?'
  - 'not(?: \w+){0,2} (?:available|included|provided|released|public|shared)'
  - '(?:on|upon|by) (?:reasonable )?request'
  - '(?:contact|e-?mail) (?:us|me|the authors?)<near>(?:access|obtain|copy|data|weights)'
  - 'restricted|confidential|proprietary|data use agreement|credentialed|apply for'
# What follows it holds only in that case, and refuses nothing.
condition: ['if [^,.;]{1,120},']
withholds:
  training_code: ['<training_code><far><refusal>', '<refusal><far><training_code>']
  evaluation_code: ['<evaluation_code><far><refusal>', '<refusal><far><evaluation_code>']
  weights: ['(?:<weights>|weights|checkpoints)<far><refusal>', '<refusal><far>(?:<weights>|weights|checkpoints)']
  data: ['data(?: ?sets?)?<far><refusal>', '<refusal><far>data(?: ?sets?)?']
# The thing is somebody else's, or the program makes or fetches it.
not_a_promise:
  - 'automatic\w*|official|original|their|saved|stored|generated|if you|your|backbones?|imagenet|glove|word2vec|\w*bert|hugging ?face|torchvision'
  - '(?:provided|released) by'
promises_every_result: ['(?:reproduc|replicat)\w+ (?:all|every)\b<near>(?:results?|experiments?|tables?)', 'all (?:of )?(?:the |our )?(?:results|experiments)<near> (?:reproduc|replicat)\w+']
trains_nothing: ['(?:training|tuning|learning)[- ]free', 'zero[- ]shot', '(?:without|no) (?:any |additional |further )?(?:re-?)?(?:training|fine-?tuning)', 'prompting']

# A place from which large files can be had.
file_host:
  - '(?:drive|docs)\.google\.com|dropbox|onedrive|1drv\.ms|sharepoint|pan\.baidu|zenodo|figshare|osf\.io|dryad|kaggle|physionet|dataverse'
  - 'huggingface\.co|hf\.co|modelscope|amazonaws|googleapis|box\.com|mega\.nz|bit\.ly|goo\.gl|tinyurl|/releases|releases? (?:page|section|tab)'
  - '://\S{1,600}\.(?:zip|tar|gz|tgz|pth|pt|ckpt|h5|pkl|npz|bin|mat|csv)'
link: ['(?:https?|ftp|s3|gs)://(?!(?:\w+\.)?(?:arxiv\.org|shields\.io))(?!\S+\.(?:png|jpe?g|gif|svg)\b)\S+', 'www\.\S+', '\]\([^)#\s](?![^)]{0,1000}\.(?:png|jpe?g|gif|svg)\b)[^)]{0,1000}\)', '\]\[\w*\]']
empty_link: ['\]\(\s*#?\s*\)']
about_data: ['data(?: ?sets?|bases?)?|corpus|corpora|benchmarks?|download\w*']

# The repository is laid over another project, which supplies the rest.
overlay:
  - '(?:copy|paste|put|place|move|merge|drop|add)\w*\b<far> (?:into|to|in|under) <near>(?:repo(?:sitory)?|codebase|code base|framework|toolbox|your (?:own )?\w+ (?:project|installation))'
  - '(?:download|clone|install|get)\b<far>(?:replace|overwrite|patch)'
  - '(?:replace|overwrite)<far>(?:original|upstream|official)'
# A file that is named here is the reader's to make, or comes from elsewhere.
not_shipped:
  - 'creat(?:e|es|ed|ing)|generat(?:e|es|ed)|writ(?:e|es|ten)|renam\w+|cop(?:y|ied)|sav(?:e|ed)|produces?|outputs?|new|add|your|e\.g|for example|such as|like|named|called'
  - 'cp|mv|touch|wget|curl|tee|ln|vim?|nano|download\w*|removed?|deleted|deprecated|no longer|replaced?|instead of|formerly|previously|upstream|original|their|site-packages|todo|<later>'
  - '(?:if|where) (?:applicable|any)'
brings_other_code: ['git clone', 'wget|curl|unzip|gdown', 'tar -?\w*x', '(?:clone|download|install|from|follow\w*|us(?:e|ing)|in|with)<near><code_host>/']
uses_file: ['run\w*|execut\w+|us(?:e|ing)|launch\w*|call\w*|edit|modif\w+|see|refer|provided?|found|contains?|python[\d.]*|bash|sh|source|sbatch|rscript|install|scripts?']

states_environment:
  - '(?:pip3?|conda|mamba|poetry|luarocks|uv|pipenv) (?:install|create|env|add|sync)'
  - 'docker (?:pull|run|build)|install\.packages|sessionInfo|colab\.research'
  - '(?:python|(?:py)?torch|tensorflow|tf|keras|jax|theano|cuda|numpy|scikit-learn|sklearn|matlab|mxnet|(?-i:R))\W{0,4}(?:\([^)]*\)\W{0,4})?(?:version|ver|v)?\W{0,4}\d[\d.]*'
  - '(?:^|\n)[^\w\n]{0,100}(?:[\w-]{1,40} ){0,2}(?:requirements?|dependenc\w+|prerequisites?|environments?|install\w*)(?: [\w&]+){0,2}\W*\n'
  - 'requires? (?:\S+ ){0,4}(?:python|(?:py)?torch|tensorflow|keras|numpy|scipy|packages?|librar\w+)|required (?:packages|libraries)|depends on|dependenc(?:y|ies)|you(?:.ll| will)? need|(?:need|have) to install'
states_licence: ['licen[cs](?:e|ed|es|ing)', 'creative commons', 'cc[- ]by', 'public domain', 'non-?commercial', '(?:research|academic) (?:purposes?|use) only']
gives_instructions:
  - '(?:python[\d.]*|bash|sh|rscript|make|th|julia|matlab|docker|snakemake|jupyter|import) +\S+'
  - '[\w-]{1,100}\.(?:py|sh|ipynb|r|rmd|qmd|m|lua|jl|do)'
  - 'usage|how to|getting started|quick ?start|instructions?|run(?:ning)?|execute|tutorial|documentation'
links_evaluation: ['(?:evaluat\w+|metrics?|scor\w+)<far>(?:https?://|server|toolkit|leaderboard|official)', '://\S{0,300}(?:eval|metric|benchmark)\S*']
with_the_code: ['<code_host>', 'codes?|implementation|repository']
asks_for_edit: ['(?:chang|edit|modif|replac|set|updat|adjust|specif)\w*\b.{0,120}(?:paths?|dir\w*|folders?|root)', 'paths?\b.{0,120}(?:chang|edit|modif|replac|updat|adjust)\w*']
download: ['download\w*']
explains_use: ['(?:python[\d.]*|bash|sh) \S+\.(?:py|sh)', 'data\w*/\w*']
reproduces: ['(?:reproduc|replicat)\w+|experiments|results']

# How data is come by. Papers say this in the same words.
draws_on: ['we|our|<this_paper>|(?:data|participants|patients|cases)<near> (?:from|in)|analysis of|using|based on']
access:
  controlled: ['controlled[- ]access|restricted[- ]access|data access committee|data use agreement|credentialed']
  registration: ['(?:after|upon|requires?|free) registration|registered users']
  on request: ['(?:on|upon|by) (?:reasonable )?request']
