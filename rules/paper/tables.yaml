# How tables are captioned and labelled. The format is described in ../terms.yaml.

number: ['(?-i:[A-Z]{0,2})[.-]?\d+(?:[.-]\d+)?[a-d]?', '(?-i:[IVX]+|[A-H](?=[:.]))']
series: ['supplement(?:al|ary) ', 'extended data ', 'appendix ']
table_name: ['<series>?(?:e?t ?able|t a b l e|tab\.) ?<number>']
# What follows the number tells a caption from a sentence such as "Table 2 shows".
caption:
  - '(?:<table_name>|<series>?(?:figure|fig\.?|algorithm|listing) ?<number>)(?:[:.|](?!\d)|$|(?= [|:.–—-])|(?= (?-i:[A-Z]))|(?= \(?cont))'
part_title: ['\((?-i:[a-h])\)', '(?-i:[a-h])\)(?= )', 'panel [a-h]']

results_caption: ['results?|performances?|compar\w+|ablation\w*|scores?|evaluat\w+|associations?|effects?|impact|influence|robustness|benchmark\w*|analysis|study']
other_caption:
  - 'statistics|characteristics|hyper-? ?parameters?|notations?|descriptions?'
  - '(?:summary|overview|details|properties|distribution|sizes?|list)s? of (?:\S+ ){0,3}(?:data ?sets?|data|corpora|corpus|benchmarks?)'
  - 'data ?sets? (?:used|summary|details|overview|information|splits?|distribution)|demographics?|(?:training|implementation) details|search space'
# These tell only in a caption that does not speak of results.
design_caption: ['settings|architectures?|configurations?']
# A metric that no vocabulary has.
named_metric: ['(?-i:[A-Z]{2,6})(?= scores?)', '(?<=in terms of )(?-i:[A-Z]{2,6})(?! and|,)']
# Headings over numbers that describe a model or a sample, or qualify a score.
not_a_result:
  - '#.*|(?:no\.|num\.?|number) (?:of )?\w.*|params?\.?|parameters|[gmt]?flops|g?macs|depth|layers|(?:\w+ )?size|year|venue|ref\.?|epochs?|dim(?:\.|ension)?'
  - 'p(?:[- ]?val(?:ue)?s?)|(?:95 ?% )?ci|(?-i:n|N|SD|SE)|std\.?|λ|α'
units: ['\([^()]*\)', '\[[^][]*\]', '[↑↓⇑⇓]']
direction: ['\([↑↓⇑⇓]\)', '[↑↓⇑⇓]']
scale: ['[×x] ?10(?:⁻?[⁰¹²³⁴-⁹]+|0+)', '[×x] ?1e[-−]?\d']
our_label: ['ours?|proposed|this (?:paper|work|study)']
# An ablation of the authors' method, named by what it changes.
our_variant: ['^(?:w/o?|w\.o\.?|without|with|no|full(?: model)?)(?= |$)', '^[-−–] ?[A-Za-z]']
cited: ['\[\d+(?:, ?\d+)*\]', 'et al\.?', '[(\[][^()]*(?:19|20)\d\d[a-z]?[)\]]']
initials:
  precision: ['^(?:P|Pr|Pre|Prec)\.?(?=$|[ @(↑])']
  recall: ['^(?:R|Re|Rec)\.?(?=$|[ @(↑])']
