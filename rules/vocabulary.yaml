# Words that suggest what a value is. A name is the weakest evidence: it never overrides what was loaded or split.
# Names are compared word by word, in lower case: `X_testSet` is "x", "test", "set".

# CoNLL's `testa` is its development set.
roles:
  train: [train, training, trainval, traindev, trn]
  validation: [val, valid, validation, validate, vali, vld, dev, devel, development, testa]
  test: [test, testing, tst, t10k, gallery]
  held-out: [holdout, heldout, novel]

# These count in the name of a variable, but mean too much else in a path or key.
roles_in_names:
  train: [tr]
  validation: [va]
  test: [te]
  held-out: [eval]

# Words that are written solid with a role: `testloader`, `xtest`.
joined:
  before: [x, y, meta, mini, fold]
  after: [set, sets, data, dataset, loader, dataloader, file, files, list, path, dir, x, y, a, b, idx, index, ids,
          mask, label, labels, img, imgs, images, gen, iter, split, acc, loss, pairs, samples, df, csv]

# Other words for data. "test" beside any word but these is a split only if the code has its "train" counterpart.
data: [image, features, feature, feat, feats, inputs, input, targets, target, users, user, items, edges, edge, graphs,
       nodes, queue, generator, iterator, ds, dl, db, examples, sentences, batches, batch, indices, inds, masks, fold,
       keys, records, rows, ratings, triples, corpus, seq, seqs, loaders, datasets, dataloaders, all, my, dict, pos, neg,
       source, src, tgt, tar, domain, cameras, episodes, tasks, subjects, sampler, query, gt, raw, full, name, names]

# A name with one of these is about a partition, and is not its rows: `test_batch_size`, `num_test`.
not_data: [size, sizes, num, n, nb, len, length, count, cnt, ratio, frac, fraction, percent, pct, prop, rate, freq,
           frequency, interval, every, period, epoch, epochs, step, steps, time, times, timer, start, end, duration,
           transform, transforms, tfm, tfms, trans, aug, augmentation, augment, args, opt, opts, options, kwargs,
           params, config, cfg, conf, flag, is, do, use, has, only, mode, log, logs, logger, writer, summary, bar,
           pbar, model, net, fn, func, function, op, ops, env, envs, collate, collator, str, msg, info, desc, dim,
           shape, seed, workers, ckpt, checkpoint, save, output, out, tag, exp, experiment, run, title, comment,
           prefix, scope, criterion, meter, stat, stats, monitor, device, phase, type, best, min, max, weight, weights,
           parser]

# A name with one of these holds a score.
scores: [acc, accs, accuracy, accuracies, loss, losses, score, scores, auc, auroc, aucs, f1, err, error, errors, mae,
         mse, rmse, metric, metrics, result, results, res, perf, performance, cost, map, miou, iou, recall, precision,
         ppl, psnr, ndcg, mrr, dice, bleu, correct, pred, preds, prediction, predictions, history, curve]

# Of those, the ones that measure a whole set of rows, and never one row, and rise as a model improves. Errors fall.
metrics: [acc, accs, aucs, accuracy, accuracies, f1, fscore, fmeasure, mcc, youden, auc, auroc, miou]
errors: [loss, losses, err, errs, error, errors, mae, mse, rmse]

# Metrics that are defined as the best over all thresholds: those of protein function, and of edge detection.
peak_metrics: [fmax, smin, ods, ois]

# A name with one of these holds numbers that a model gives with no labels, so they are no score.
unlabelled: [entropy, entropies, importance, importances, imp, imps, attribution, attributions, saliency, attention,
             attn, uncertainty, uncertainties]

# A program that imports one of these is scored by what it earns in a simulator.
simulators: [gym, gymnasium, d4rl, dm_control, metaworld, mujoco, mujoco_py, pettingzoo, brax, envpool]

# A name with one of these holds what a model gives for each row.
predictions: [pred, preds, prediction, predictions, logit, logits, probs, proba, probabilities]

thresholds: [threshold, thresholds, thresh, thres, cutoff, cutoffs]

# A name with one of these holds the best score so far, unless it has one of the next too.
bests: [best]
worsts: [worst]
not_scores: [epoch, step, iter, iteration, idx, index, num, n, k, size, time]

# A library's call with no model is taken to train if its name has the first kind of word, and else only the second.
# One that is given nothing must be the method of a trainer.
training_calls: [train, finetune, learn]
trained: [model, net, network, run, loop, and, evaluate, detector, segmentor, classifier, agent, start]
trainers: [trainer, runner, learner, engine, solver]

# A function with one of these acts on the best that it finds.
keeping: [save, checkpoint, ckpt, dump, deepcopy, stop, patience]

# A setting with one of these names a file, so its own name hints at what the file holds.
files: [file, files, filename, path, paths, dir, folder, root, data, dataset, set, list, csv, json, txt, src, split]

# A setting with one of these labels a run. Its value says nothing about data, even if it is "test".
labels: [exp, experiment, expname, run, tag, comment, note, title, desc, description, name, prefix, suffix, scope,
         save, log, logdir, output, out, result, results, ckpt, checkpoint, project, version, id, label, monitor]

# These also mean "usable", so they give a role only beside a counterpart: `valid_rows` beside `train_rows`.
ambiguous_roles: [valid]

# A call or name with one of these gives rows, or says where they are.
sources: [dataset, datasets, data, loader, loaders, dataloader, dataloaders, load, read, reader, corpus, set, ds, dl,
          root, dir, folder, path, file, download, iter, iterator, generator, queue, split, df]

# A call or keyword with one of these gives no rows, whichever split or mode it names: `convolve(a, b, "valid")`.
tools: [transform, transforms, augmentation, augmentations, augmenter, logger, writer, collator, conv, convolve,
        convolution, fftconvolve, correlate, pool, pooling, pad, padding, border, dropout, forward]

# A shell command that starts with one of these puts a checkpoint aside.
copying_programs: [cp, mv, ln, rsync, copy]

# Code with one of these in its name uses the test labels on purpose, to give a bound.
oracles: [oracle, oracles, bound, upperbound, skyline]

# A table with a column of each of the first two kinds has several rows for a subject: `patient_id` and `visit`.
subjects: [subject, subj, patient, participant, person, speaker, donor, mouse, animal]
occasions: [visit, session, trial, slice, recording, timepoint, encounter, admission, segment, window, frame, replicate]
numbering: [id, no, num, nbr, number, code, index, name]

# Keywords that choose between a dataset's training and test rows: `train=False`.
# OpenMMLab's `test_mode` is not one: validation data is read with it too.
training_flags: [train, is_train, istrain, is_training, training, train_set, train_flag]
test_flags: [test, is_test, testing]

# In a file's path, these say nothing about which of the paper's results it produces.
plain_paths: [main, code, model, models, method, methods, network, networks, tools, utils, scripts, experiment, experiments,
              example, examples, trainer, runner, engine, learning, deep, based, with, best, final, results, notebooks]

# Folders and files whose names say that they hold settings.
config_folders: [config, configs, conf, cfg, cfgs, options, settings, experiments, hparams, params]

# A JSON file with one of these in its name holds settings.
configs: [config, conf, cfg, settings, hparams]

# A program with one of these in its name may test a model on data that it is given.
testing_scripts: [test, testing, tester, eval, evaluate, evaluation, predict, inference, inferencer, infer]

# Packages that an import means even when some distant file or plain folder of the repository has the same name.
packages: [numpy, scipy, pandas, sklearn, imblearn, torch, torchvision, torch_geometric, dgl, ogb, pytorch_lightning,
           lightning, ignite, keras, tensorflow, theano, transformers, xgboost, lightgbm, catboost, optuna, hyperopt,
           ray, yaml, hydra, click, absl, tqdm, matplotlib, wandb, timm]

# An attribute of a fitted model with one of these says how much each feature matters.
importances: [coef, coefs, coefficient, coefficients, importance, importances, params, pvalues, tvalues, beta, betas,
              weights, loadings, ranking, support, scalings, booster, estimators, steps, final]

# Arguments that change a run without being a hyper-parameter.
seeds: [seed, state, random, verbose, epoch, name]

# In the settings that describe a dataset, what is under a key with one of these does not say which rows it holds.
not_sources: [pipeline, transform, transforms, sampler, collate, type, metainfo, classes, palette, backend]

# A folder called "test" under one of these is a run's output, and no split.
output_folders: [result, results, output, outputs, log, logs, runs, ckpt, checkpoint, checkpoints, saved, snapshots]

# A name with one of these says which rows are meant, and does not hold them.
indices: [idx, idxs, index, indices, inds, ind, ids, id, mask, masks, edges, edge, nodes, pos, neg]

# Beside a score, these say that it is of the rows that the model was fitted on.
in_sample: [apparent, resubstitution, insample, sample, fit, fitted, fitting, refit, sanity, fidelity, full, entire,
            permutation, permuted, smoke]

# Models that ignore their targets, or take rows whose labels are hidden.
unsupervised: [means, clustering, dbscan, mixture, isolation, outlier, spreading, propagation, self]

# Models that can learn their training rows by heart, so that a score of those rows says nothing.
memorisers: [forest, trees, boosting, boost, bagging, xgb, lgbm, neighbors, svc, svr, mlp]

# A program with one of these may fit a model to describe its data, or has another estimate of its error.
explanations: [importance, importances, shap, explainer, dependence, surrogate, oob]
