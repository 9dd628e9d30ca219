# Rscript tests/reference/random_designs.R FIRST LAST FILE
# Seeded random studies, with lme4's answers, as JSON for compare.mjs and the engine's tests.
source("tests/reference/methods.R")
arguments <- commandArgs(trailingOnly = TRUE)

draw_sheet <- function(kind) {
  n <- sample(c(10:30, 48, 80), 1)
  levels <- function(most) sample(2:most, 1)
  draw <- function(count) sample(count, n, replace = TRUE, prob = runif(count, 0.2, 1))
  sheet <- data.frame(A = draw(levels(6)), B = draw(levels(4)))
  if (kind == "crossed") sheet <- expand.grid(A = 1:levels(4), B = 1:levels(3), copy = 1:levels(3))[1:2]
  if (kind == "nested") sheet$B <- paste(sheet$A, draw(levels(3)))
  if (kind == "confounded") sheet$B <- ifelse(runif(n) < 0.75, sheet$A, sheet$B)
  if (kind != "crossed" && runif(1) < 0.6) sheet$C <- draw(levels(5))
  sheet[] <- lapply(sheet, function(codes) paste0("L", as.integer(factor(codes))))
  if (kind == "gaps") sheet$A[sample(nrow(sheet), 2)] <- NA
  sheet
}

# The whole-matrix criterion at some shares, on the engine's scale.
whole_criterion <- function(x, sheet, shares) {
  complete <- complete.cases(sheet)
  x <- x - rowMeans(x, na.rm = TRUE)
  x[is.na(x)] <- 0
  y <- scale(t(x[, complete]), scale = FALSE)
  n <- nrow(y)
  patterns <- lapply(estimable_terms(sheet[complete, ]), function(level) outer(level, level, "==") + 0)
  root <- chol(diag(n) + Reduce(`+`, Map(`*`, head(shares, -1) / tail(shares, 1), patterns)))
  ones <- backsolve(root, rep(1, n), transpose = TRUE)
  spread <- sum(qr.resid(qr(ones), backsolve(root, y, transpose = TRUE))^2)
  2 * sum(log(diag(root))) + log(sum(ones^2)) + (n - 1) * (log(spread / sum(y^2)) + 1 + log(2 * pi))
}

make_case <- function(seed) {
  set.seed(seed)
  kind <- c("unbalanced", "nested", "crossed", "confounded", "gaps")[seed %% 5 + 1]
  sheet <- draw_sheet(kind)
  items <- 24
  x <- matrix(rnorm(items * nrow(sheet)), items)
  for (level in c(sheet, list(paste(sheet$A, sheet$B)))) {
    codes <- as.integer(factor(level, exclude = NULL))
    sd <- sample(c(0, 0.01, 0.3, 1, 3, 300), 1, prob = c(2, 1, 3, 3, 2, 1))
    x <- x + matrix(rnorm(items * max(codes), sd = sd), items)[, codes]
  }
  x <- round(x, 4)
  if (kind == "gaps") x[sample(length(x), length(x) / 20)] <- NA
  fit <- pvca(x, sheet, threshold = 0.8)
  whole <- whole_matrix(x, sheet)
  list(seed = seed, kind = kind, values = x, sheet = sheet, criteria = I(fit$criterion),
       classic = as.list(fit$proportions), whole = as.list(whole), wholeCriterion = whole_criterion(x, sheet, whole))
}

cases <- parallel::mclapply(as.integer(arguments[1]):as.integer(arguments[2]), function(seed) try(make_case(seed), TRUE),
                            mc.cores = parallel::detectCores())
# lme4 stops on a few designs, which then have no answer to compare with.
jsonlite::write_json(Filter(is.list, cases), arguments[3], auto_unbox = TRUE, digits = I(13), na = "null", dataframe = "columns")
