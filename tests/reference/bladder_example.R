# Rscript tests/reference/bladder_example.R
# Exports the page's example from Bioconductor's bladderbatch (Debian: r-bioc-bladderbatch).
suppressMessages(library(bladderbatch))
data(bladderdata)
values <- round(exprs(bladderEset), 2)
colnames(values) <- sub(".CEL", "", colnames(values), fixed = TRUE)
design <- pData(bladderEset)
save <- function(table, file) write.table(table, file, sep = "\t", quote = FALSE, row.names = FALSE)
save(data.frame(probeset = rownames(values), values), gzfile("public/examples/bladder.tsv.gz", compression = 9))
save(data.frame(sample = colnames(values), design[c("cancer", "outcome", "batch")]), "public/examples/bladder-samples.tsv")
