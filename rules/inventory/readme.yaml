# What READMEs say. The format is described in ../terms.yaml.

# It promises code.
promises_code:
  - '\b(official|our|reference|pytorch|tensorflow|keras|jax)\b.{0,30}\b(code|codebase|implementation)\b'
  - '\b(code|codes|codebase|implementation)\b.{0,20}\b(for|of|accompanying|to reproduce)\b'

# It speaks of code that is not this.
other_code: ['forks?|re-?implement\w+|third.party|external|unofficial|based on|built (?:up)?on|adapted|borrow\w*|thanks?|(?:his|her|their) (?:\w+ )?(?:code|implementation)']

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
training_code:
  - '(?:pre-?)?train(?:ing)?(?:(?:,| and|/| &) ?(?:the )?(?:evaluation|eval|testing|test|inference|fine-?tuning|sampling))* (?:source )?(?:codes?|scripts?|pipeline)'
  - '(?:codes?|scripts?) (?:for|to|of) (?:the |model )?(?:pre-?)?train(?:ing)?(?![\w/]| (?:data|sets?|logs?))'
  - 'training(?= (?:and|&) (?:\w+ ){1,2}(?:codes?|scripts?))'
evaluation_code: ['(?:evaluation|eval)(?:(?:,| and|/| &) ?(?:training|inference))* (?:codes?|scripts?|pipeline)', '(?:codes?|scripts?) (?:for|to) (?:train\w* and )?evaluat\w*']
weights:
  - '(?:pre-?train(?:ed|ing)|trained|fine-?tuned) (?:[\w-]+ )?(?:models?|networks?|weights|parameters|checkpoints?)'
  - '(?:model|our|the) (?:weights|checkpoints?)'
any_weights: ['<weights>', '(?<!loss )(?<!class )weights|checkpoints?|ckpts?|model zoo', '(?:codes?|data(?:sets?)?)(?:,|,? and| &) (?:the )?models?', 'models?(?:,|,? and| &) (?:the )?(?:codes?|data)']
data: ['(?:the|our|all|(?:pre-?)?processed) (?:[\w-]+ )?data(?: ?sets?)?(?! (?:loaders?|folder|directory|path|format|augmentation|\w*processing|preparation|generation))']
gives: ['we (?:also |have |further |now )?(?:provide|release|share|include|offer|upload|publish)d?', '(?:repo(?:sitory)?|project) (?:also )?(?:contains|includes|provides)']
given: ['(?:<be>|has been|have been) (?:also |now |all |publicly )?(?:provided|available|included|released|uploaded)', 'be (?:also |directly )?downloaded']
later:
  - '(?:will|to|shall) (?:\w+ly |also |soon )?(?:be|become) (?:\w+ ){0,2}?(?:released?|available|uploaded|provided|added|published|shared|public|open[- ]?sourced?)'
  - 'coming(?: soon)?(?! from)|(?<!as )soon|on the way|under preparation'
only_later: ['(?:\W*(?:coming soon|to ?do|tb[ad]|(?:it |they |this )?(?:will|to) be (?:released|updated|added|uploaded|available)(?: soon| later)?|stay tuned))+\W*']
# It is the program that will make the thing.
made_later: ['automatic\w*|saved|stored|generated|downloaded|after (?:the )?(?:training|running)|(?:in|under|to) (?:the )?\S+ (?:folder|directory)']
clause_break: ['(?<=;)|(?:but|while|whereas)(?= )|(?<=, )and(?= (?:the|we|our) )']
defers_code: ['(?:codes?|codebase|implementation)<near><later>', '<will_give><near>(?:codes?|implementation)']
only_code: ['^\W*(?:(?:release|upload|publish|open.?source) )?(?:(?:the|our|all|full|source) )*codes?(?: release)?\W*$']
will_give: ['(?:will|plan to|going to|we.ll) (?:\w+ )?(?:release|upload|publish|provide|add|share|open[- ]?source)']
promises:
  training_code: ['<gives><near><training_code>', '<training_code><near><given>', '^\[x\]<near><training_code>']
  evaluation_code: ['<gives><near><evaluation_code>', '<evaluation_code><near><given>', '^\[x\]<near><evaluation_code>']
  weights: ['(?:<gives>|download) (?:[\w-]+,? ){0,3}<weights>', '<weights><near><given>']
  data: ['<gives> (?:[\w-]+,? ){0,2}<data>', '(?<!for )(?<!of )(?<!on )<data> <given>', 'download (?:our|the (?:pre-?)?processed) (?:[\w-]+ )?data(?: ?sets?)?', 'download <data><near>(?:here|LINK|<empty_link>)']
defers:
  training_code: ['<training_code><far><later>', '<will_give><far><training_code>']
  evaluation_code: ['<evaluation_code><far><later>', '<will_give><far><evaluation_code>']
  weights: ['<any_weights><near><later>', '<will_give><near><any_weights>']
  data: ['(?:<data>|^\W*(?:codes? and )?data(?:sets?)?)<near><later>', '<will_give><near><data>']
# A list of what is still to come, and the things that its items or a heading may name.
unticked: ['^\W*?(?:\[ ?\]|[☐⬜🔲⏳]|:white_large_square:|:black_square_button:)']
ticked: ['\[x\]|[✅✔☑]|~~']
done: ['released|done|finished|available|LINK|\d{4}']
release_list: ['to[- ]?dos?|coming soon|upcoming|release plan']
listed:
  training_code: ['<training_code>', '^\W*(?:release )?(?:model )?train(?:ing)?\W*$']
  evaluation_code: ['<evaluation_code>', '^\W*(?:release )?evaluation\W*$']
  weights: ['<any_weights>', '(?:release|upload) (?:the |our )?models?\W*$']
  data: ['(?:release|upload|publish)<near>(?:<data>|data ?sets?)(?! \w*(?:code|script|process|prepar))', '^\W*(?:training )?data(?:sets?)?(?: release)?\W*$']
# A promise that may be of more than what is there.
general_heading: ['<release_list>|news|updates?|plans?|roadmap|status|training|evaluation|<any_weights>|data(?:sets?)?']
only_some: ['more|other|additional|remaining|rest|larger|full|new|v\d|\d+b|(?:codes?|scripts?|weights|checkpoints?|models?|data(?:sets?)?) (?:of|for|on|with|trained)|tasks?']
# A part of a method, and how it is said to be missing.
component: ['(?:(?!(?:the|our|of|for|and|a|an|this|that|release|add|we|will|code|implementation)\b)[\w-]+ ){1,3}(?:loss(?: function)?|module|layer|block|branch|encoder|decoder|head|regulari[sz]er|mechanism|component|sampler|kernel|algorithm)s?(?! (?:weights|checkpoints?|models?))']
holds_back: ['<later>', '<will_give>', '(?:<be>|been) (?:not|n.t) (?:yet )?(?:included|released|provided|open[- ]?sourced?|public)|(?:cannot|can.t|unable to|not (?:able|allowed) to) (?:\w+ )?(?:release|share|open[- ]?source|provide)d?|withheld']
releases: ['release|upload|publish|open[- ]?source']
an_extra: ['support|more|other|future|faster|optional|tutorial|demo|<any_weights>']
not_a_name: ['proposed|novel|new|core|key|function']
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
not_a_promise: ['^\W*(?:\d+\. )?\[[^\]]*\]\(#\w', 'automatic\w*|saved|stored|generated|if you|your|<somebody_elses>']
backbone: ['backbones?|imagenet|glove|word2vec|\w*bert\w*|resnet\w*|vgg\w*|alex(?:net)?|inception\w*|lpips|clip|llama\w*|vicuna|stable.diffusion|swin|vit|sam|torchvision|timm|teacher']
somebody_elses: ['official|original|their|third.party|<backbone>', '(?:provided|released) by']
promises_every_result: ['(?:reproduc|replicat)\w+ (?:all|every)\b<near>(?:results?|experiments?|tables?)', 'all (?:of )?(?:the |our )?(?:results|experiments)<near> (?:reproduc|replicat)\w+']
trains_nothing: ['(?:training|tuning|learning)[- ]free', 'zero[- ]shot', '(?:without|no) (?:any |additional |further )?(?:re-?)?(?:training|fine-?tuning)', 'prompting']

# A place from which large files can be had.
file_host:
  - '(?:drive|docs)\.google\.com|dropbox|onedrive|1drv\.ms|sharepoint|pan\.baidu|zenodo|figshare|osf\.io|dryad|kaggle|physionet|dataverse'
  - 'huggingface\.co|hf\.co|modelscope|amazonaws|googleapis|box\.com|mega\.nz|bit\.ly|goo\.gl|tinyurl|/releases|(?://|\.)\w*(?:cloud|drive|disk|pan|box|files?|dl|download|data)\w*\.'
  - '://\S{1,600}\.(?:zip|tar|gz|tgz|pth|pt|ckpt|h5|pkl|npz|bin|mat|csv)'
points_to_releases: ['releases? (?:page|section|tab|assets?)|\]\([./]*releases|github releases?']
leads_to_no_file: ['arxiv\.org|shields\.io|badge|openreview|aclanthology|proceedings\.|thecvf|ieeexplore|dl\.acm|paperswithcode|colab\.research|youtu\.?be|user-attachments|/spaces/|/papers/|/docs/|readthedocs|\.(?:png|jpe?g|gif|svg|pdf|mp4|py|sh|ya?ml)(?:$|[?#])']
# What an address alone shows that it leads to.
address_of:
  weights: ['\.(?:pth|ckpt|safetensors|caffemodel|onnx)', '(?:huggingface|hf)\.co/(?!datasets|collections|blog)[\w.-]+/[\w.-]+']
  data: ['(?:huggingface|hf)\.co/datasets/|kaggle\.com/(?:c|competitions|datasets)/|physionet']
hub: ['<code_host>|huggingface\.co|hf\.co|modelscope']
host_of_others: ['download\.pytorch\.org|openaipublic|(?:huggingface|hf)\.co/(?:google|meta-llama|facebook|openai|microsoft|bert|stabilityai|runwayml|CompVis|lmsys|Qwen|mistralai|timm|laion)\b']
link: ['(?:https?|ftp|s3|gs)://(?!(?:\w+\.)?(?:arxiv\.org|shields\.io))(?!\S+\.(?:png|jpe?g|gif|svg)\b)\S+', 'www\.\S+', '\]\([^)#\s](?![^)]{0,1000}\.(?:png|jpe?g|gif|svg)\b)[^)]{0,1000}\)', '\]\[\w*\]']
empty_link: ['\]\(\s*#?\s*\)']
about_data: ['data(?: ?sets?|bases?)?|corpus|corpora|benchmarks?|features|annotations?']
about_weights: ['<any_weights>|pre-?trained|^\W*models?\W*$|download (?:\w+ ){0,2}models?|(?:^|\|) ?models?(?= ?(?:\||&|and |for ))']
credits: ['acknowledge?ments?|thanks|credits?|references?|citations?|related (?:work|projects?)']
about_code: ['codes?|package|module|clone|repo(?:sitory)?|scripts?|library|\w+\.py']

# The repository is laid over another project, which supplies the rest.
overlay:
  - '(?:copy|paste|put|place|move|merge|drop|add)\w*\b<far> (?:into|to|in|under) <near>(?:repo(?:sitory)?|codebase|code base|framework|toolbox|your (?:own )?\w+ (?:project|installation))'
  - '(?:download|clone|install|get)\b<far>(?:replace|overwrite|patch)'
  - '(?:replace|overwrite)<far>(?:original|upstream|official)'
  - '(?:modify|patch|updat|extend|overwrit|replac)\w*<near>(?:framework|toolbox|code ?base|library|repo(?:sitory)?) (?:with|using|by) (?:the )?(?:(?:provided|our|these|given) (?:\w+ )?files|files (?:in|from|under|provided))'
  - '(?:copy|paste|overlay|merge)\w*<near>(?:files|folders?|director(?:y|ies))<near> (?:onto|over|on top of)'
merges_history: ['git (?:remote add|subtree (?:add|pull)|apply|am)', 'allow-unrelated-histories', 'patch -p\d']
copies: ['(?:^|[;&$] *)(?:cp|mv|ln|rsync) \S+', 'cop(?:y|ied)|move|paste|merge|replace|overwrite']
places: ['<copies>|put|place|unzip|unpack|extract|tar|clone']
sets_up_project: ['git clone', '(?<!pip )(?<!pip3 )(?:clone|install\w*|set ?up|build)<far><code_host>/', '(?:-e|--editable) git\+\w+']
clones_this: ['(?:clon|download)\w* (?:this|the|our) (?:git(?:hub)? )?(?:repo(?:sitory)?|code(?:base)?|project)(?! (?:of|from))']
offers_code:
  - 'download (?!this|our repo)(?:(?!and |then )[\w-]+ ){0,3}(?:codes?|modules?|loaders?|source files)'
  - '(?:codes?|modules?|loaders?|source files)<far>(?:zip|archive|tarball)'
# A file that is named here is the reader's to make, or comes from elsewhere.
supplies:
  - 'creat(?:e|es|ed|ing)|generat(?:e|es|ed)(?! \w+ (?:by|with|using))|writ(?:e|es|ten)|renam\w+|cop(?:y|ied)|saved|produces?|your own|e\.g|for example|such as|named|called|new file'
  - 'download(?:ed)?(?! (?:\w+ ){0,3}(?:data\w*|models?|weights|checkpoints?))|clone|unzip|extract(?:ed)? (?:\w+ )?(?:in)?to|removed|deleted|deprecated|no longer|replaced?|instead of|formerly|previously|upstream|original|their|site-packages'
  - '(?:if|where) (?:applicable|any)'
supplies_in_code: ['cp|mv|touch|wget|curl|tee|ln|vim?|nano|gdown|unzip|tar|mkdir|git clone|cat >|your|e\.g|replace']
fetches: ['git clone|wget|curl|unzip|gdown|tar -?\w*x|mkdir']
brings_other_code: ['git clone', 'download<near>(?:codes?|scripts?|it)', 'wget|curl|unzip|gdown', 'tar -?\w*x', '(?:clone|download|install|from|follow\w*|us(?:e|ing)|in|with)<near><code_host>/']
uses_file: ['run\w*|execut\w+|us(?:e|ing)|launch\w*|call\w*|edit|modif\w+|see|refer|provided?|found|contains?|entry point|scripts?']
runs_file: ['(?:run|running|execut(?:e|ing)|launch(?:ing)?|use|using) (?:the |our |this )?(?:\w+ )?(?:script |file |notebook |command )?\W{0,4}$']
# A small data file that the repository is said to hold, and the signs that it comes from elsewhere.
offers_file: ['(?:from|in) (?:this|the|our) repo(?:sitory)?|we (?:\w+ )?provide|(?:is|are) (?:provided|included)|^\W*(?:copy|move)']
leads_to_file: ['https?://|download\w*|creat\w+|generat\w+|produc\w+|sav\w+|writ\w+|output\w*|your|format|example|e\.g|obtain\w*|unzip\w*|extract\w*']

states_environment:
  - '(?:pip3?|conda|mamba|poetry|luarocks|uv|pipenv) (?:install|create|env|add|sync)'
  - 'docker (?:pull|run|build)|install\.packages|sessionInfo|colab\.research'
  - '(?:python|(?:py)?torch|tensorflow|tf|keras|jax|theano|cuda|numpy|scikit-learn|sklearn|matlab|mxnet|(?-i:R))\W{0,4}(?:\([^)]*\)\W{0,4})?(?:version|ver|v)?\W{0,4}\d[\d.]*'
  - '(?:^|\n)[^\w\n]{0,100}(?:\d[\d.]{0,8}[.)] )?(?:[\w-]{1,40} ){0,2}(?:requirements?|dependenc\w+|prerequisites?|environments?|install\w*)(?: [\w&]+){0,2}\W*\n'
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
