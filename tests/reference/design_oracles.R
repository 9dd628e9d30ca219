# Rscript tests/reference/design_oracles.R
# Writes tests/fixtures/design.json: a small simulated study, with the answers of design.R.
source("tests/reference/methods.R")
source("tests/reference/design.R")
set.seed(2)
items <- 150
sheet <- data.frame(group = factor(c("a", "b", "c")[c(1, 1, 1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 2, 2, 3, 3, 1, 2, 3, 3, 3, 3, 1, 2)]),
                    batch = factor(paste0("b", rep(1:3, each = 8))), sex = factor(sample(rep(c("F", "M"), 12))),
                    age = round(runif(24, 20, 70), 1))
effects <- function(level, sd) matrix(rnorm(items * nlevels(level), sd = sd), items)[, as.integer(level)]
x <- round(8 + rnorm(items) + effects(sheet$group, 0.7) + effects(sheet$batch, 0.6) + effects(sheet$sex, 0.12) +
             outer(rnorm(items, sd = 0.02), sheet$age) + matrix(rnorm(items * 24), items), 3)
gappy <- replace(x, sample(length(x), 300), NA)
gappy[1:3, sheet$group == "a"] <- NA

picture <- function(values, group, reference = NULL) {
  fit <- designed_pca(values, as.character(group), reference)
  list(items = length(fit$items), singular = fit$singular[1:2], scores = unname(t(fit$sample_scores[, 1:2])))
}
rownames(x) <- rownames(gappy) <- seq_len(items)
patterns <- function(rows) lapply(sheet[rows, c("group", "batch", "age")], pattern_of)
item_shares <- function(y) unname(data_shares(t(y[!is.na(y)]), patterns(!is.na(y))))

jsonlite::write_json(list(
  sheet = sheet, values = unname(x), gappy = unname(gappy),
  shares = list(values = unname(data_shares(x, patterns(TRUE))), gappy = unname(data_shares(gappy, patterns(TRUE)))),
  itemShares = unname(t(apply(gappy[4:33, ], 1, item_shares))),
  adjusted = picture(adjusted(gappy[-(1:3), ], sheet, "group", c("batch", "sex", "age")), sheet$group),
  interaction = picture(adjusted(x, sheet, "group:sex", c("group", "batch", "sex", "age")), paste(sheet$group, sheet$sex)),
  lacking = picture(gappy, sheet$group, "a"),
  p = list(sex = term_test(x, sheet, "sex", c("group", "batch", "age"), rotations = 19999),
           `group:sex` = term_test(x, sheet, "group:sex", c("group", "batch", "sex", "age"), rotations = 19999))
), "tests/fixtures/design.json", digits = I(10), na = "null", dataframe = "columns", auto_unbox = TRUE)
