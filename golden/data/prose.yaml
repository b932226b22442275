# A perplexity task of lm-eval, as wikitext is.
task: prose
dataset_path: json
dataset_kwargs: { data_files: { test: data/prose.jsonl } }
test_split: test
output_type: loglikelihood_rolling
doc_to_text: ""
doc_to_target: "{{text}}"
metric_list: [{ metric: word_perplexity }, { metric: byte_perplexity }]
