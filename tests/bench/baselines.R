# Rscript baselines.R pca|combat|items EXPRESSION EXPERIMENT GROUP BATCH
# Prints the seconds that R takes, without its start-up: designed PCA from the file, sva::ComBat on
# the matrix in memory, or lmer on every item, from the time of the first hundred.
suppressMessages(library(data.table))
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(switch(arguments[1], combat = library(sva), items = library(lme4)))
seconds <- function(work) system.time(suppressWarnings(suppressMessages(capture.output(work))), gcFirst = FALSE)[["elapsed"]]

reading <- seconds(x <- as.matrix(fread(arguments[2], nThread = parallel::detectCores()), rownames = 1))
sheet <- read.delim(arguments[3], colClasses = "character")
sheet <- sheet[match(colnames(x), sheet$columnname), ]
frame <- data.frame(group = factor(sheet[[arguments[4]]]), batch = factor(sheet[[arguments[5]]]))

cat(switch(arguments[1],
  pca = reading + seconds({
    x <- x - rowMeans(x)
    members <- model.matrix(~ 0 + group, frame)
    axes <- svd(x %*% sweep(members, 2, colSums(members), "/"))
    scores <- crossprod(x, axes$u) / sqrt(nrow(x))
  }),
  combat = seconds(corrected <- ComBat(x, frame$batch, model.matrix(~group, frame))),
  items = nrow(x) / 100 * seconds(for (i in 1:100) lmer(y ~ (1 | group) + (1 | batch), cbind(frame, y = x[i, ])))))
