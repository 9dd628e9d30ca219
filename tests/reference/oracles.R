# Rscript tests/reference/oracles.R
# Writes tests/fixtures/oracles.json: small simulated data, with the answers of R and its packages.
source("tests/reference/methods.R")
suppressMessages({ library(sva); library(limma); library(edgeR); library(pcaMethods); library(rrcov) })
set.seed(1)
effects <- function(items, level, sd) matrix(rnorm(items * nlevels(factor(level)), sd = sd), items)[, as.integer(factor(level))]
punch <- function(x, count) replace(x, sample(length(x), count), NA)
plain <- function(x) unname(as.matrix(x))

sheet <- data.frame(group = c("a", "b", "c")[c(1, 1, 1, 2, 2, 3, 1, 1, 2, 2, 2, 3, 3, 1, 2, 3, 3, 3)],
                    batch = paste0("b", rep(1:3, c(6, 7, 5))), age = round(runif(18, 20, 70), 1))
x <- 8 + rnorm(40) + effects(40, sheet$group, 0.8) + effects(40, sheet$batch, 0.7) + outer(rnorm(40, sd = 0.02), sheet$age) +
  matrix(rnorm(40 * 18), 40) * rep(c(0.5, 1, 0.7), c(6, 7, 5) * 40)
x <- round(x, 3)
x[40, sheet$batch == "b3"] <- 5
gappy <- punch(x, 15)
kept <- model.matrix(~ group + age, sheet)
combat <- function(...) { capture.output(result <- suppressMessages(ComBat(...))); plain(result) }

pca <- function(...) {
  fit <- designed_pca(gappy, sheet$group, ...)
  list(singular = I(fit$singular), sampleScores = plain(t(fit$sample_scores)), itemScores = plain(t(fit$item_scores)))
}

counts <- matrix(rnbinom(300 * 8, mu = outer(exp(rnorm(300, 3, 2)), runif(8, 0.5, 2)), size = 8), 300)
counts[1:20, 1:4] <- counts[1:20, 1:4] * 6
expressed <- filterByExpr(counts, group = rep(1:2, c(3, 5)))

probe_group <- rep(c("a", "b", "c"), c(3, 3, 2))
gene <- rep(1:30, each = 5)
probes <- punch(round(8 + rnorm(150) + effects(30, probe_group, 0.25)[gene, ] + matrix(rnorm(150 * 8, sd = 0.5), 150), 3), 25)
probe_p <- sapply(1:30, function(g) {
  y <- probes[gene == g, ]
  anova(lm(as.vector(y) ~ factor(row(y)) + probe_group[col(y)]))[["Pr(>F)"]][2]
})

planted <- qr.Q(qr(matrix(rnorm(40 * 2), 40)))
clean <- planted %*% diag(c(12, 6)) %*% matrix(rnorm(2 * 40), 2) + matrix(rnorm(40 * 40, sd = 0.15), 40)
wild <- round(clean, 3)
wild[sample(length(wild), 12)] <- 25
strays <- round(clean, 3)
strays[, 1:4] <- round(strays[, 1:4] + 6 * rnorm(40), 3)
centred <- function(x) t(x - rowMeans(x))

jsonlite::write_json(list(
  sheet = sheet, values = x, gappy = gappy,
  pca = list(mean = pca(), control = pca("a", "trimmed"), median = pca(NULL, "median", hold_out = "c"),
             samples = pca("b", "samples", anova = 0.05)),
  combat = list(plain = combat(x, sheet$batch), kept = combat(x, sheet$batch, kept), gappy = combat(gappy, sheet$batch, kept),
                meanOnly = combat(x, sheet$batch, kept, mean.only = TRUE), reference = combat(x, sheet$batch, kept, ref.batch = "b2")),
  linear = list(kept = plain(removeBatchEffect(x, sheet$batch, design = kept)), gappy = plain(removeBatchEffect(gappy, sheet$batch, design = kept))),
  tied = round(gappy, 1), quantile = plain(normalizeQuantiles(round(gappy, 1))),
  counts = list(values = counts, expressed = which(expressed) - 1, logCpm = plain(cpm(calcNormFactors(DGEList(counts[expressed, ])), log = TRUE))),
  probes = list(values = probes, group = probe_group, p = probe_p,
                summary = plain(apply(probes, 2, tapply, gene, mean, trim = 0.2, na.rm = TRUE))),
  robust = list(planted = t(planted), wild = wild, strays = strays, l1 = t(robustSvd(centred(wild))$v[, 1:2]),
                robpca = plain(t(unclass(getLoadings(PcaHubert(centred(strays), k = 2, mcd = FALSE))))))
), "tests/fixtures/oracles.json", digits = I(10), na = "null", dataframe = "columns")
