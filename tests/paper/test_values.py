"""Hyper-parameters, splits, runs, datasets and techniques, as papers word them."""

import pytest

from reprocheck.paper import find_claims, read_pdf
from tests.programs import study


@pytest.fixture
def claims(make_paper):
    def claims(text, *kinds):
        found = find_claims(read_pdf(make_paper(study() + f"\n{text}\n")))
        return [(claim.key, *claim.values, *claim.scope) for claim in found if claim.kind in kinds]

    return claims


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The learning rate starts from 3 × 10^{-4}.", [("learning_rate", 0.0003)]),
        ("We use weight decay 5e-4 and a momentum [3] of 0.9.", [("weight_decay", 0.0005), ("momentum", 0.9)]),
        ("We chose 0.4 (dropout rate) and 24 (number of hidden units).", [("dropout", 0.4), ("hidden_size", 24)]),
        ("The hidden size of the encoder is 1,200.", [("hidden_size", 1200, "encoder")]),
        ("Each model is trained for 45 epochs with a patience of 7 epochs.", [("patience", 7), ("epochs", 45)]),
        (
            "We set the learning rate and the weight decay to 0.1 and 0.05, respectively.",
            [("learning_rate", 0.1), ("weight_decay", 0.05)],
        ),
        ("We train for 20k steps.", [("steps", 20000)]),
        ("We apply a dropout of 30%.", [("dropout", 0.3)]),
        ("We do not use dropout.", [("dropout", 0)]),
        ("We train with AdamW rather than SGD.", [("optimizer", "AdamW")]),
        ("A network is trained by an optimiser (such as Adagrad, Adam or SGD).", []),
        ("For the Noisy task, we add a layer. The batch size is 4.", [("batch_size", 4, "Noisy")]),
        ("For a quicker start, we add a layer. The batch size is 4.", [("batch_size", 4)]),
        ("We stop training if the loss does not improve for 7 consecutive epochs.", [("patience", 7)]),
        ("We use batch size 32, and 200 training epochs.", [("batch_size", 32), ("epochs", 200)]),
        ("We use a batch size of 32 and 20 epochs.", [("batch_size", 32), ("epochs", 20)]),
        ("We use 16 as the batch size.", [("batch_size", 16)]),
        ("We use a learning rate of 0.01 and 5e-4 weight decay.", [("learning_rate", 0.01), ("weight_decay", 0.0005)]),
        ("We compare one learning rate with several.", []),
        ("The number of attention heads is 8.", [("heads", 8)]),
        ("We set the masking ratio to 50%.", [("masking_ratio", 0.5)]),
        (
            "The learning rate decays by 10 at epochs 30 and 60.",
            [("decay_factor", 0.1), ("milestones", 30, 60)],
        ),
        ("The learning rate is divided by 10 every 30 epochs.", [("decay_factor", 0.1), ("decay_every", 30)]),
        ("We train with a warm-up over the first 5 epochs.", []),
        ("Others typically use a batch size of 512.", []),
        ("The cost of a training epoch is O(n=1).", []),
        ("In a preliminary study, we trained for 500 epochs.", []),
        ("The LR model reaches 0.64.", []),
        ("Dropout is studied in Table 3.", []),
    ],
)
def test_hyperparameters(claims, sentence, expected):
    assert claims(sentence, "hyperparameter") == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The ratio of training, validation and test data is 7 : 1 : 2.", [("split_ratio", "70/10/20")]),
        ("We use a 45k/5k train/val split.", [("split_ratio", "90/10")]),
        ("We reserve 25% for testing and 75% for training.", [("split_ratio", "75/25")]),
        ("We split them into 900 drops for training and 100 for testing.", [("split_sizes", 900, 100)]),
        ("We use five-fold cross-validation.", [("folds", 5)]),
        ("Data is typically split 80/20 into training and test sets.", []),
        ("Such a split allows 5-fold cross-validation.", []),
        ("As is typically done, we split it 80/20 into training and test sets.", [("split_ratio", "80/20")]),
        ("Each experiment is repeated 5 times.", [("seeds", 5)]),
        ("We average over three random seeds.", [("seeds", 3)]),
        ("Intervals come from a 100-fold bootstrap.", [("bootstraps", 100)]),
        ("It runs 4 times faster.", []),
        ("We apply gradient clipping.", [("gradient-clipping",)]),
        ("We do not use gradient clipping.", []),
    ],
)
def test_protocol(claims, sentence, expected):
    assert claims(sentence, "split", "runs", "method") == expected


def test_a_sentence_about_two_datasets_is_a_claim_for_each(claims):
    text = "We use two datasets: Scree and Shingle. We train on Scree and Shingle for 30 and 90 epochs, respectively."
    assert claims(text, "hyperparameter") == [("epochs", 30, "Scree"), ("epochs", 90, "Shingle")]
    assert claims(text, "dataset") == [("data", "Scree"), ("data", "Shingle")]


def test_a_table_of_settings_holds_no_results(claims):
    table = "Table 1: Hyperparameters.\n\n| Setting | Small | Large |\n| Learning rate | 0.01 | 0.003 |"
    assert claims(table, "hyperparameter") == [("learning_rate", 0.01, "Small"), ("learning_rate", 0.003, "Large")]
    assert claims(table, "result") == [("accuracy", 81.5)]


def test_a_caption_may_be_beneath_its_table(claims):
    table = "| Method | F1 | Params |\n| Cairn | 0.71 | 1.5 |\n\nTable 1: Results on the pebbles."
    assert claims(table, "result")[1:] == [("f1", 0.71, "Cairn", "F1")]
