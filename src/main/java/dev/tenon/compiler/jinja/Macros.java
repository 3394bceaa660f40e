package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.JinjaNode.Choice;
import dev.tenon.compiler.jinja.JinjaNode.Loop;
import dev.tenon.compiler.jinja.JinjaNode.Output;
import dev.tenon.compiler.jinja.JinjaNode.Statement;
import dev.tenon.compiler.lower.Refusals;
import dev.tenon.compiler.syntax.JinjaTag;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Looks at what a model's tags call. dbt's and dbt_utils' macros exist for every warehouse, so they
 * stay, and the SQL in their arguments is translated. Any other needs the user's word.
 */
final class Macros {
  /** The roots of the names that dbt itself provides. */
  private static final Set<String> PROVIDED =
      Set.of(
          ("dbt dbt_utils ref source prophecy_tmp_source var env_var config is_incremental should_full_refresh this"
                  + " target adapter api modules exceptions log print return run_started_at load_relation loop range"
                  + " zip zip_strict set set_strict dict namespace cycler joiner fromjson tojson fromyaml toyaml"
                  + " local_md5 if elif else and or not in is do")
              .split(" ", -1));

  /** The leading parameters of the macros that take SQL expressions; an underscore takes none. */
  private static final Map<String, List<String>> SQL_PARAMETERS =
      Stream.of(
              "any_value expression",
              "array_append array new_element",
              "array_concat array_1 array_2",
              "array_construct inputs",
              "bool_or expression",
              "cast field",
              "cast_bool_to_text field",
              "concat fields",
              "date_spine _ start_date end_date",
              "date_trunc _ date",
              "dateadd _ interval from_date_or_timestamp",
              "datediff first_date second_date",
              "equals expr1 expr2",
              "generate_surrogate_key field_list",
              "get_url_host field",
              "get_url_parameter field",
              "get_url_path field",
              "hash field",
              "haversine_distance lat1 lon1 lat2 lon2",
              "last_day date",
              "length expression",
              "listagg measure delimiter_text",
              "pivot column",
              "position substring_text string_text",
              "replace field old_chars new_chars",
              "right string_text length_expression",
              "safe_add field_list",
              "safe_cast field",
              "safe_divide numerator denominator",
              "safe_subtract field_list",
              "split_part string_text delimiter_text",
              "surrogate_key field_list",
              "width_bucket expr min_value max_value")
          .map(line -> List.of(line.split(" ", -1)))
          .collect(
              Collectors.toMap(words -> words.get(0), words -> words.subList(1, words.size())));

  private static final Pattern LOOKS_LIKE_SQL = Pattern.compile("\\w\\(|::|\\|\\|| / |`");
  private static final Pattern TAKES_NO_SQL =
      Pattern.compile(
          "config|log|print|ref|source|(?:exceptions|modules)\\..*|.*\\.(?:strftime|replace|split)");
  private static final Pattern STORED_TEXT =
      Pattern.compile("(?s)(\\{%\\s*+set\\s++\\w++\\s*+-?%})(.*)(\\{%-?\\s*+endset\\s*+%})");

  /** Translates SQL that stands inside a tag; null if it is no expression or query on its own. */
  interface Snippets {
    @Nullable String translate(String sql, Span at);
  }

  /** An open bracket, and the argument that has been reached in it. */
  private static final class Call {
    final String name;
    int place;
    @Nullable String keyword;

    Call(String name) {
      this.name = name;
    }

    boolean takesSql() {
      List<String> parameters =
          SQL_PARAMETERS.getOrDefault(name.replaceFirst("^dbt(?:_utils)?\\.", ""), List.of());
      return name.startsWith("dbt")
          && (keyword != null
              ? parameters.contains(keyword)
              : place < parameters.size() && !parameters.get(place).equals("_"));
    }
  }

  private final SourceText model;
  private final Snippets snippets;
  private final @Nullable Refusals refusals;
  private final Set<String> variables;

  /** Makes the check. With no {@code refusals}, the user has said that all macros exist. */
  Macros(SourceText model, Snippets snippets, @Nullable Refusals refusals) {
    this.model = model;
    this.snippets = snippets;
    this.refusals = refusals;
    this.variables = new HashSet<>(Statements.assigned(model.text()));
    JinjaTag.all(model).stream()
        .filter(tag -> tag.word().equals("for"))
        .forEach(
            tag ->
                variables.addAll(
                    JinjaCode.variables(JinjaCode.split(tag.afterWord(), "in").get(0))));
  }

  List<JinjaNode> translate(List<JinjaNode> nodes) {
    return nodes.stream().map(this::translate).toList();
  }

  private JinjaNode translate(JinjaNode node) {
    if (node instanceof Output tag) {
      return new Output(
          code(tag.code(), model.span(tag.start(), tag.end())), tag.start(), tag.end());
    }
    if (node instanceof Choice choice) {
      String test = code(choice.test(), model.span(choice.start(), choice.end()));
      return new Choice(
          test,
          translate(choice.then()),
          translate(choice.otherwise()),
          choice.start(),
          choice.end());
    }
    if (node instanceof Loop loop) {
      String items = code(loop.items(), model.span(loop.start(), loop.end()));
      return new Loop(
          loop.variables(),
          items,
          loop.setup(),
          translate(loop.body()),
          translate(loop.otherwise()),
          loop.start(),
          loop.end());
    }
    return node instanceof Statement tags
        ? new Statement(
            statement(tags.text(), model.span(tags.start(), tags.end())), tags.start(), tags.end())
        : node;
  }

  private String statement(String text, Span at) {
    StringBuilder translated = new StringBuilder();
    int copied = 0;
    List<JinjaTag> tags = JinjaTag.all(new SourceText(model.name(), text));
    for (JinjaTag tag : tags) {
      if (tag.kind() != JinjaTag.Kind.COMMENT && !tag.code().isEmpty()) {
        int start = text.indexOf(tag.code(), tag.start());
        translated.append(text, copied, start).append(code(tag.code(), at));
        copied = start + tag.code().length();
      }
    }
    String whole = translated.append(text, copied, text.length()).toString();
    Matcher stored = STORED_TEXT.matcher(whole);
    String sql =
        stored.matches() && !stored.group(2).contains("{%")
            ? snippets.translate(stored.group(2).strip(), at)
            : null;
    if (sql != null) {
      return stored.group(1)
          + stored.group(2).replace(stored.group(2).strip(), sql)
          + stored.group(3);
    }
    if (tags.stream().anyMatch(JinjaTag::capturesBody)) {
      refuse("SQL that a Jinja block stores", "runs", at);
    }
    return whole;
  }

  private String code(String code, Span at) {
    List<MatchResult> tokens = JinjaCode.tokens(code);
    StringBuilder translated = new StringBuilder();
    int copied = 0;
    Deque<Call> calls = new ArrayDeque<>(List.of(new Call("")));
    int lists = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String token = JinjaCode.at(tokens, i);
      String before = JinjaCode.at(tokens, i - 1);
      String after = JinjaCode.at(tokens, i + 1);
      Call call = calls.element();
      lists += token.equals("[") ? 1 : token.equals("]") ? -1 : 0;
      if (token.equals("(")) {
        boolean isOwn = isOwnMacro(before, JinjaCode.at(tokens, i - 2));
        if (isOwn && calls.stream().noneMatch(outer -> outer.name.equals("config"))) {
          refuse("the macro " + before, "exists", at);
        }
        calls.push(new Call(before));
      } else if (token.equals(")") && calls.size() > 1) {
        calls.pop();
      } else if (token.equals(",") && lists == 0) {
        call.place += call.name.endsWith(".surrogate_key") ? 0 : 1;
      } else if (token.equals("=")) {
        call.keyword = before;
      } else if (JinjaCode.isString(token)) {
        String text = JinjaCode.unquoted(token);
        boolean isWhole = call.takesSql() && "(,[=".contains(before) && "),]".contains(after);
        String sql = isWhole ? snippets.translate(text, at) : null;
        if (sql != null && !sql.equals(text)) {
          translated.append(code, copied, tokens.get(i).start()).append(JinjaCode.quoted(sql));
          copied = tokens.get(i).end();
        } else if (sql == null
            && LOOKS_LIKE_SQL.matcher(text).find()
            && calls.stream()
                .noneMatch(
                    outer ->
                        TAKES_NO_SQL.matcher(outer.name).matches() || isOwnMacro(outer.name, ""))) {
          refuse("SQL in a Jinja string", "runs", at);
        }
      }
    }
    return translated.append(code, copied, code.length()).toString();
  }

  private boolean isOwnMacro(String name, String before) {
    String root = StringUtils.substringBefore(name, '.');
    return JinjaCode.isName(name)
        && !before.equals("|")
        && !before.equals("is")
        && !PROVIDED.contains(root)
        && !variables.contains(root);
  }

  private void refuse(String what, String verb, Span at) {
    if (refusals != null) {
      refusals.add(
          what,
          new TenonException(
                  ErrorCode.UNREADABLE_TEXT,
                  "cannot translate %s, which Tenon does not read; if it %s on the target too, say that macros are kept"
                      .formatted(what, verb),
                  at)
              .fixedBy(Remedy.Setting.KEPT_MACROS.any()));
    }
  }
}
