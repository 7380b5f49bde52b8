// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 *	list  = [header "\n"] cells | "[" cells "]"
 *	cells = cell {separator cell} [separator], with one kind of separator
 *	cell  = number ["%"], optionally in quotes
 */
#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "io/list.h"

#define BLANKS " \t\f\v\r"
#define NOTATION_HINT "use a decimal point and no thousands separator"
#define AMBIGUOUS(cause) "is ambiguous: " cause "; " NOTATION_HINT
#define SPACING_ERROR AMBIGUOUS("the spacing of separators varies")

/*
 * Patterns for one line. A comment must not match a spreadsheet's error cell,
 * such as #N/A, #div/0! or ####.
 */

/* "5 # first", "5 #run-7" or "## Title" */
#define WORD_COMMENT "^[^#]*#(([a-z0-9][-_a-z0-9]*)?($|[ \r])|#+ ?[A-Za-z])"
/* "#9,9,9", "#=====" or "#weights, from run 7" */
#define FULL_LINE_COMMENT "^\\s*#(\t|[-=*:.[a-z0-9][^ /!?]*($| ))"
#define COMMENT WORD_COMMENT "|" FULL_LINE_COMMENT

/* Patterns for one cell that is not a number. */

/* An ASCII letter, or a UTF-8 lead byte other than those of symbols. */
#define LETTER "[A-Za-z\xc3-\xe1\xe3-\xed]"
/* "V1", "pm2.5", "p_0.05" or "top-10", but not "O.5", a mistyped 0.5. */
#define WORD_WITH_DIGITS "([A-Za-z_]|[a-z]-)[0-9]+(\\.[0-9]+)?"
/* "Sales 2024" or "weight (per 100 g)" */
#define YEAR_OR_REMARK " (19|20)[0-9]{2}|\\([^()]*\\)"
/* Any other digit could belong to a malformed value: "Err:502" or "about 5". */
static const char header_pattern[] = "^\"?(% ?)?" LETTER
				     "[0-9]*([^0-9]|" WORD_WITH_DIGITS
				     "|" YEAR_OR_REMARK ")*$";
static const char header_error[] = "is not a number, nor a column header";

#define MISSING "n[./]?[ad]|nv|nan|null|none|nil|undefined|missing|unknown|tbd"
#define VALUE_WORD "(" MISSING "|err|error|true|false|inf|infinity)"
/* The end of the cell, a separator, or a space before anything but a word. */
#define VALUE_END "([ .%\"\r]*$|[,;\t]| +[^ (a-z])"
/*
 * "NA", "#n/a" or "null,3" in any case, but not "Error rate". Skipped as a
 * comment or header, it would shift every later index.
 */
static const char placeholder_pattern[] = "^[#\"]?" VALUE_WORD VALUE_END;

/* Nothing, or two quotes. */
#define EMPTY_CELL "^(\"\")?$"
/* "#N/A" or "5 #Note" */
#define INVALID_COMMENT "^([-+.0-9%]+\\s+)?#"
/* "1,2,3" or "1 200" */
#define INNER_SEPARATOR "[,;\t]|^[-+.0-9]+%?\\s"
/* "weight, kg" with its quotes */
#define QUOTED_CELL "^\"[^\"]*\"$"
/* "Week 1" or "EUR 5" */
#define WORD_THEN_NUMBER "^\"?" LETTER ".*[0-9]"
#define BRACKET "[][]"
#define NON_ASCII "[\x80-\xff]"

/* Text violates a rule if it matches the pattern and not the exception. */
struct rule {
	const char *pattern, *exception, *error;
};

static const struct rule cell_rules[] = {
	{ EMPTY_CELL, NULL, "is empty: expected a number" },
	{ INVALID_COMMENT, NULL,
	  "is not a number; a comment starts with '# '" },
	{ INNER_SEPARATOR, QUOTED_CELL,
	  AMBIGUOUS("it is a table row, or mixes separators") },
	{ header_pattern, placeholder_pattern, header_error },
	{ WORD_THEN_NUMBER, NULL,
	  "is not a number; if it is a header, delete it or put '# ' before it" },
	{ BRACKET, NULL, "is not a number; brackets must enclose the list" },
	{ NON_ASCII, NULL, "is not a number in plain ASCII" },
	{}
};

/*
 * Patterns for a whole list whose cells are valid. The text has no header and
 * no closing bracket. Each decimal comma is replaced with _, and each comment
 * with CRs. The examples show the text before those changes.
 */

#define DECIMAL_COMMA "_"
#define BRACKETED "^\\["
#define NO_POINT "^[^.]*$"
/* "1,000,2,500" or "1 000 2 500" */
#define ZERO_AFTER_SEPARATOR ",0[0-9]| 0[0-9]{2}"
/* "1,200, 560" or "1,200.5, 560" */
#define COMMA_THEN_SPACED_COMMA ",[0-9]([-+eE0-9%]*|[0-9]{2}\\.[0-9]+),[ \t]"
/* "560, 1,200" */
#define SPACED_COMMA_THEN_COMMA ",[ \t]+-?[0-9]+,[0-9]"
/* "1 200  560" */
#define GROUP_THEN_TWO_SPACES "^-?[0-9]+( [0-9]{3})+[.0-9]*  "
/* "560  1 200". NumPy aligns a bracketed list in this way. */
#define TWO_SPACES_THEN_GROUP "  -?[0-9]+ [0-9]{3}"
/* "1 200" or "0,5" */
#define SPLIT_NUMBER "-?[0-9]+(( [0-9]{3}){1,3}|,[0-9]+)"
/* "560" or "1 200" as a line of a bracketed list, with any final comma. */
#define NUMBER_LINE "\\s*(-?[0-9]+|" SPLIT_NUMBER "),?[ \r]*"
#define SPLIT_LINE "\\s*" SPLIT_NUMBER ",?[ \r]*"
/* "[1 200\n3 400\n560]" or "[2,\n0,5,\n0,3]". NumPy's lines are longer. */
#define SPLIT_COLUMN                                                \
	BRACKETED "((" NUMBER_LINE "\n)+" SPLIT_LINE "|" SPLIT_LINE \
		  "\n" NUMBER_LINE ")(\n" NUMBER_LINE ")*$"
/* "0,125", "1234,567" or "1,25": this comma cannot separate thousands. */
#define CERTAIN_DECIMAL_COMMA \
	"(^|[^0-9])0_|[0-9]{4}_|_([0-9]{1,2}|[0-9]{4,})($|[^0-9])"
/* "[1,2;3,4]" */
#define UNQUOTED_COMMA_IN_BRACKETS BRACKETED "[^\"]*_"
/* "weight\n5,3" */
#define ONE_ROW_UNDER_HEADER "^[^\n0-9]*\n[^\n]*_[^\n]*$"
/* "1,5", "2019,50%" or "0,1e-3": a label, and a value without a point. */
#define TABLE_ROW "[ \t\v\r]*[0-9]+_(0|[1-9][0-9]*)([eE].[0-9]*)?%?[; \t\r]*"
/* "0,5\n1,3", without a header or under one that ends with a comma. */
#define TABLE "^(,\\s+)?(" TABLE_ROW "\n)+" TABLE_ROW "$"
/* The second line of "1,10\n2,\n3,30": a table row with an empty cell. */
#define LABEL_WITHOUT_VALUE "[0-9],[ \t\r]*(\n|$)"
/* Text with a quote, with a semicolon, or without a decimal comma. */
#define NOT_A_TABLE "[\";]|^[^_]*$"
/* "0,5\n0,3": a table would not have the label 0 twice. */
#define REPEATED_ZERO_LABEL "\\b0_.*\\b0_"
/* "50%;0;12,5 %": a percent sign follows every nonzero value. */
#define ALL_PERCENTAGES "^([^1-9]|[1-9][0-9._]*[ \x80-\xff]*%)*$"
/* "0,1" or "0,1e-3" */
#define ONE_NUMBER_WITH_COMMA "^[-+0-9]+,[0-9][^,.]*,?$"

/* Each rule detects text that has a second interpretation. */
static const struct rule list_rules[] = {
	{ ZERO_AFTER_SEPARATOR, NULL, AMBIGUOUS("a zero follows a separator") },
	{ COMMA_THEN_SPACED_COMMA "|" SPACED_COMMA_THEN_COMMA, NULL,
	  SPACING_ERROR },
	{ GROUP_THEN_TWO_SPACES, NULL, SPACING_ERROR },
	{ TWO_SPACES_THEN_GROUP, BRACKETED, SPACING_ERROR },
	{ SPLIT_COLUMN, NULL, AMBIGUOUS("each line could be one value") },
	{ DECIMAL_COMMA, NO_POINT, AMBIGUOUS("it mixes points and commas") },
	{ DECIMAL_COMMA, CERTAIN_DECIMAL_COMMA,
	  AMBIGUOUS("the comma could separate thousands") },
	{ UNQUOTED_COMMA_IN_BRACKETS "|" ONE_ROW_UNDER_HEADER, NULL,
	  AMBIGUOUS("it could be one value or two") },
	{ TABLE, REPEATED_ZERO_LABEL,
	  "is ambiguous with a table: add a header, or use decimal points" },
	{ LABEL_WITHOUT_VALUE, NOT_A_TABLE,
	  AMBIGUOUS("it is a table row with an empty cell") },
	{ "%", ALL_PERCENTAGES,
	  "is ambiguous: only some values have a percent sign" },
	{}
};

/* Two patterns for each rule, and three that are used directly. */
#define RULE_BYTES (sizeof(cell_rules) + sizeof(list_rules))
#define PATTERN_COUNT_MAX (2 * (RULE_BYTES / sizeof(struct rule)) + 3)

/* Returns the first match or NULL. The cache compares pattern addresses. */
static char *find_match(char *text, const char *pattern)
{
	static const char *cached_patterns[PATTERN_COUNT_MAX];
	static regex_t cache[PATTERN_COUNT_MAX];
	int flags = REG_EXTENDED |
		    (pattern == placeholder_pattern ? REG_ICASE : 0);
	regmatch_t match;
	size_t i = 0;

	while (cached_patterns[i] && cached_patterns[i] != pattern)
		i++;
	if (!cached_patterns[i] && regcomp(&cache[i], pattern, flags))
		abort();
	cached_patterns[i] = pattern;
	return regexec(&cache[i], text, 1, &match, 0) ? NULL :
							text + match.rm_so;
}

/* Returns the first rule that text violates, or the table's terminator. */
static const struct rule *find_violation(char *text, const struct rule *rule)
{
	for (; rule->pattern; rule++)
		if (find_match(text, rule->pattern) &&
		    !(rule->exception && find_match(text, rule->exception)))
			break;
	return rule;
}

/* Moves end back over the bytes in set, but not past start. */
static char *trim_end(const char *start, char *end, const char *set)
{
	while (end > start && strchr(set, end[-1]))
		end--;
	return end;
}

/*
 * Overwrites each comment with CRs. Terminates each line with LF, or with VT if
 * the line contains only a comment.
 */
static void erase_comments(char *line)
{
	for (char *end, *hash, terminator; *line; line = end + !!terminator) {
		end = line + strcspn(line, "\r\n");
		end += !strncmp(end, "\r\n", 2);
		terminator = *end ? '\n' : '\0';
		*end = '\0';
		hash = strchr(line, '#');
		if (hash && find_match(line, COMMENT) &&
		    !find_match(hash, placeholder_pattern)) {
			if (terminator && hash == line + strspn(line, BLANKS))
				terminator = '\v';
			memset(hash, '\r', end - hash);
		}
		*end = terminator;
	}
}

/* Returns the cell at *next, and advances past its separator. */
static char *consume_cell(char **next, const char *separators, size_t *len)
{
	char *cell = *next, *end;

	while (*cell == ' ' || (isspace(*cell) && !strchr(separators, *cell)))
		cell++;
	end = *cell == '"' ? cell + 1 + strcspn(cell + 1, "\"\n") : cell;
	end += strcspn(end, separators);
	*next = end + strspn(end, " \r");
	*next += **next && strchr(separators, **next);
	end = trim_end(cell, end, WHITE_SPACE);
	/* A line may end with a separator, unless its cell contains another. */
	if (end > cell && strchr(",;", end[-1]) &&
	    (*cell == '"' || strchr(cell, end[-1]) == end - 1))
		end = trim_end(cell, end - 1, BLANKS);
	*len = end - cell;
	return cell;
}

/* Replaces a valid cell's decimal comma with _, for list_rules. */
static const char *parse_cell(char *cell, size_t len, enum precision precision,
			      double *value)
{
	bool is_quoted = len > 1 && *cell == '"' && cell[len - 1] == '"';
	char number[1024], *comma = memchr(cell, ',', len), *end;
	const char *error;

	if (len > sizeof(number) - sizeof("e-2"))
		return "is too long to be a number";
	end = mempcpy(number, cell + is_quoted, len - 2 * is_quoted);
	*end = '\0';
	if (comma && comma > cell && isdigit(comma[-1]) && isdigit(comma[1]))
		number[comma - cell - is_quoted] = '.';
	/* A division by 100 would round a second time. */
	if (end > number && end[-1] == '%')
		strcpy(trim_end(number, end - 1, " \u00a0\u202f"), "e-2");
	error = parse_real(number, precision, value);
	if (error)
		return find_violation(strndupa(cell, len), cell_rules)->error ?:
			       error;
	if (comma)
		*comma = '_';
	return NULL;
}

/* Removes comments, the empty rows around the list and its closing bracket. */
static char *trim_list(char *text, bool *is_bracketed)
{
	char *start, *end;

	erase_comments(text);
	start = text + strspn(text, WHITE_SPACE ",;");
	end = trim_end(start, strchr(start, '\0'), WHITE_SPACE ",;");
	*is_bracketed = *start == '[' && end[-1] == ']';
	end = *is_bracketed ? end - 1 : end + strcspn(end, "\n");
	*trim_end(start, end, WHITE_SPACE) = '\0';
	return *is_bracketed ? start : trim_end(text, start, BLANKS ",;");
}

static const char *select_separators(const char *text, bool is_bracketed)
{
	size_t len = *text ? strlen(text) - 1 : 0; /* Without a final , or ; */

	if (strchr(text, '\n') && !is_bracketed)
		return "\n";
	if (memchr(text, ';', len))
		return ";";
	if (!strchr(text, '\n') && strchr(text + strspn(text, BLANKS), '\t'))
		return "\t";
	return memchr(text, ',', len) ? "," : "\n ";
}

static const char *check_notation(char *text, struct list *list)
{
	const struct rule *rule = find_violation(text, list_rules);
	char *cell;

	list->is_also_scalar = find_match(text, ONE_NUMBER_WITH_COMMA);
	if (!rule->pattern)
		return NULL;
	cell = trim_end(text, find_match(text, rule->pattern), "0123456789-._");
	list->cell = cell += strspn(cell, WHITE_SPACE ",");
	list->cell_len = strcspn(cell, "\r\n\t\";");
	while ((cell = strchr(cell, '_')))
		*cell = ',';
	return rule->error;
}

const char *parse_list(char *text, enum precision precision, struct list *list)
{
	bool is_bracketed;
	char *start = trim_list(text, &is_bracketed), *next = start;
	const char *separators = select_separators(start, is_bracketed);
	double *values = calloc(strlen(text) / 2 + 1, sizeof(*values));

	*list = (struct list){ .values = values, .cell = text };
	if (!values)
		return "does not fit in memory";
	next += is_bracketed ? 1 + strspn(next + 1, WHITE_SPACE) : 0;
	do {
		bool is_top_cell = next == start && !strcmp(separators, "\n");
		char *cell = consume_cell(&next, separators, &list->cell_len);
		const char *error = parse_cell(cell, list->cell_len, precision,
					       &values[list->count]);

		list->cell = cell;
		if (error == header_error && is_top_cell)
			start = cell + list->cell_len;
		else if (error)
			return error;
		list->count += !error;
	} while (*next);
	return check_notation(start + strspn(start, BLANKS), list);
}
