"""The words in a stock's name that do not tell it from the others."""

FILLERS = {
    *("the", "a", "an", "your", "his", "her", "their", "its", "please", "now", "immediately", "directly", "must"),
    *("shall", "will", "hereby", "co", "company", "corp", "corporation", "inc", "common", "genl", "sum"),
}
# On their own these name no stock, even if a stock's name or initials hold them.
COMMON_WORDS = {
    *("am", "an", "as", "at", "be", "by", "do", "go", "if", "in", "is", "it", "no", "of", "on", "or", "pm", "so"),
    *("to", "up", "us", "and", "the", "new", "co", "corp", "company", "inc", "american", "national", "united"),
    *("bank", "stock", "stocks", "exchange", "general", "standard"),
}
