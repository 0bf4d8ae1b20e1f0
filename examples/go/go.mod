module readable-crawler-example

go 1.22
