# What an import that the repository does not meet may mean. The format is described in terms.yaml.

# Names that projects give their own modules, and that no published package would be meant by. These match words.
local_word: ['utils?|util(?:ity|ities)|helpers?|models?|nets?|networks?|modules|layers|loss(?:es)?|data ?loaders?|dataset|trainer|configs?|options|opts|args|arguments|scheduler|preprocess(?:ing)?']
local_module:
  - '(?:[a-z]+ )?<local_word>'
  - 'data|lib|src|core|common|tools|metrics|train|engine|solver|constants|settings|params'
  - '(?:main|train|training|test|eval|evaluation|predict|my)(?: [a-z]+)?'
# A package needs a name of its own, so one that has only the field's everyday words is a project's module.
everyday:
  - '<local_word>|my|base(?:line)?|custom|main|new|general|misc|shared|data|dataset|model|net|network|loss|train(?:ing)?|test|eval(?:uation)?'
  - 'lr|io|file|log(?:ging)?|plot(?:ting)?|vis|viz|image|img|video|text|graph|feature|metric|vgg|(?:res|u)net|cnn|rnn|gnn|gan|vae'
# A word that projects put into the names of their own modules more often than packages do.
may_be_local: ['utils?|helpers?|funcs?|functions|models?|nets?|networks?|(?:res|u|dense)net\d*|backbones?|(?:en|de)coders?|layers?|blocks|modules?|loss(?:es)?|data|datasets?|loaders?|configs?|train\w*|eval\w*|augmentations?|transforms|preprocess\w*|vocab|custom|third ?part\w*']
# Published packages that the cue above would take for local ones, or that a project's folder often shares a name with.
published:
  - '(?:segmentation|pretrained|torch|tf|keras|tensorflow|python|more|qwen|vl|nncf|pytorch|dm|object|warmup|s3|google|ml|stats|import|flax|jax|timm|gym|np|sk|tensor|official) .+'
  - 'pretrainedmodels|statsmodels|datasets|evaluate|\w+ (?:py)?torch'
# A module that each user writes, if it is kept out of git.
private_settings: ['configs?|settings|secrets?|keys?|tokens?|credentials?|paths?|env|local|private|user']
# A module that a build writes.
generated: ['\w+_pb2(?:_grpc)?|_\w*|(?-i:C)|ext|version|\w+_(?:cuda|cpu|gpu|ext|cpp)']

# These match the whole name of a file.
compiled: ['.+\.(?:so|pyd|pyc|dll|dylib)']
builds: ['CMakeLists\.txt|(?:GNU)?Makefile|.+\.(?:cc?|cpp|cu|sh)']
# Sources from which a build makes a Python module of the same name.
buildable: ['.+\.(?:pyx|pxd|proto|thrift|c|cc|cpp|cu|f|f90|i|ui|ipynb|pyi|py\.\w+)']
