# Rscript tests/reference/random_designs.R FIRST LAST FILE
# Seeded random studies, with lme4's answers, as JSON for compare.mjs and the engine's tests.
source("tests/reference/methods.R")
source("tests/reference/design.R")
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

# The criterion at some shares, on the engine's scale, from the QR decomposition of the penalised
# system. lme4's own value is off by up to 0.1 where the residual is a vanishing part.
criterion_at <- function(y, terms, shares) {
  y <- scale(as.matrix(y), scale = FALSE)
  n <- nrow(y)
  z <- do.call(cbind, Map(function(level, ratio) sqrt(max(ratio, 0)) * outer(level, unique(level), "=="),
                          terms, head(shares, -1) / tail(shares, 1)))
  system <- qr(rbind(cbind(z, 1), cbind(diag(ncol(z)), 0)), tol = 0)
  spread <- sum(qr.resid(system, rbind(y, matrix(0, ncol(z), ncol(y))))^2)
  2 * sum(log(abs(diag(qr.R(system))))) + (n - 1) * (log(spread / sum(y^2)) + 1 + log(2 * pi))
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
  complete <- complete.cases(sheet)
  terms <- estimable_terms(sheet[complete, ])
  centred <- x - rowMeans(x, na.rm = TRUE)
  centred[is.na(centred)] <- 0
  vectors <- eigen(cor(centred), symmetric = TRUE)$vectors[complete, ]
  criteria <- sapply(seq_len(fit$components), function(k) criterion_at(vectors[, k], terms, fit$per_component[k, ]))
  case <- list(seed = seed, kind = kind, values = x, sheet = sheet, criteria = I(criteria), reported = I(fit$criterion),
               classic = as.list(fit$proportions))
  # With gaps, so few items give no covariance matrix; design_oracles.R has that case.
  if (kind == "gaps") return(case)
  patterns <- lapply(terms, pattern_of)
  whole <- data_shares(x, patterns)
  spreads <- c(sapply(patterns, function(k) (nrow(k) - sum(k) / nrow(k)) / (nrow(k) - 1)), 1)
  c(case, list(whole = as.list(whole), wholeCriterion = criterion_at(t(centred), terms, whole / spreads)))
}

cases <- parallel::mclapply(as.integer(arguments[1]):as.integer(arguments[2]), function(seed) try(make_case(seed), TRUE),
                            mc.cores = parallel::detectCores())
# lme4 stops on a few designs, which then have no answer to compare with.
jsonlite::write_json(Filter(is.list, cases), arguments[3], auto_unbox = TRUE, digits = I(13), na = "null", dataframe = "columns")
