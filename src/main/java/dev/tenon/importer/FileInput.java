package dev.tenon.importer;

import dev.tenon.catalog.SqlType;
import dev.tenon.files.DataFiles;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.Output;
import dev.tenon.spec.Source;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The settings of an Input Data tool. Where it reads a database they hold a connection string, so
 * no text of theirs is passed on but a file's path, a sheet's name or a plain table's name.
 */
final class FileInput {
  private static final Pattern CONNECTION =
      Pattern.compile("(?is)\\w{2,}[^/\\\\]*:.*|.*(=.*;|;.*=|pwd=|password=|token=|://).*");
  private static final Pattern FILE = Pattern.compile("[^\\p{Cntrl}<>\"]+\\.\\w+");
  private static final Pattern DATA_FILE =
      Pattern.compile(
          "(?is).*\\.(csv|tsv|txt|xls[xmb]?|yxdb|cydb|zip|gz|json|xml|parquet|avro|shp|dbf|mdb|accdb|sqlite)");
  private static final Pattern SHEET = Pattern.compile("`?'?(.+?)\\$'?`?");
  private static final Pattern TABLE =
      Pattern.compile("(?is)(?:select\\s+\\*\\s+from\\s+)?([\\w$.\"`\\[\\]]+)\\s*;?");

  private static final String DELIMITED = "0";
  private static final String XLSX = "25";

  private final Xml file;
  private final Xml options;
  private final String path;
  private final String part;

  FileInput(Xml settings) {
    file = settings.first("File");
    options = settings.first("FormatSpecificOptions");
    String[] pieces = file.text().strip().split("\\|+", 2);
    path = pieces[0].replaceFirst("(?i)^%Engine\\.WorkflowDirectory%[/\\\\]?", "");
    part = pieces.length > 1 ? pieces[1] : "";
  }

  /** The file's path as the workflow has it; null for a database or an address. */
  @Nullable String path() {
    boolean isData = DATA_FILE.matcher(path).matches() || (isDelimited() && part.isEmpty());
    return isData && FILE.matcher(path).matches() && !CONNECTION.matcher(path).matches()
        ? path
        : null;
  }

  /** The table that a query reads whole, or null if it does anything else. */
  static @Nullable String wholeTable(String query) {
    Matcher table = TABLE.matcher(query.strip());
    return table.matches() ? table.group(1).replaceAll("[\"`\\[\\]]", "") : null;
  }

  /** What to call the rows if they have to be supplied; null if nothing names them. */
  @Nullable String title() {
    String text = file.text();
    return path() != null
        ? FilenameUtils.getBaseName(path)
        : text.contains("|||") ? wholeTable(text.substring(text.lastIndexOf("|||") + 3)) : null;
  }

  private boolean is(String format, String extensions) {
    String stated = file.attribute("FileFormat");
    return stated.isEmpty()
        ? FilenameUtils.getExtension(path).matches("(?i)" + extensions)
        : stated.equals(format);
  }

  boolean isDelimited() {
    return is(DELIMITED, "csv|tsv|txt");
  }

  /** How a spec reads the same rows; null if it cannot. */
  @Nullable FileOptions options() {
    boolean plain =
        path() != null
            && !path.contains("%")
            && NumberUtils.toLong(file.attribute("RecordLimit")) <= 0
            && file.attribute("OutputFileName").matches("|None")
            && !Boolean.parseBoolean(file.attribute("SearchSubDirs"));
    int firstLine = Math.max(1, NumberUtils.toInt(options.first("ImportLine").text().strip(), 1));
    boolean header =
        !options.first("FirstRowData").isTrue()
            && (!options.first("HeaderRow").exists() || options.first("HeaderRow").isTrue());
    if (!plain || (!header && firstLine > 1)) {
      return null;
    }
    int headerRow = header ? firstLine : 0;
    if (isDelimited()) {
      String delimiter = delimiter();
      boolean quoted = options.first("IgnoreQuotes").text().strip().matches("|DoubleQuotes");
      Charset encoding = encoding();
      return delimiter.length() == 1 && quoted && encoding != null
          ? new FileOptions(null, delimiter, encoding.name(), headerRow, null, null)
          : null;
    }
    Matcher sheet = SHEET.matcher(part);
    if (is(XLSX, "xlsx") && sheet.matches()) {
      return new FileOptions(
          sheet.group(1), null, null, headerRow == 1 ? null : headerRow, null, null);
    }
    return path.matches("(?is).*\\.parquet") ? FileOptions.NONE : null;
  }

  private String delimiter() {
    // Designer spells it so.
    Xml stated = options.first("Delimeter");
    if (!stated.exists()) {
      return path.matches("(?is).*\\.tsv") ? "\t" : ",";
    }
    return stated.text().replace("\\t", "\t").replace("\\s", " ");
  }

  private @Nullable Charset encoding() {
    int page = NumberUtils.toInt(options.first("CodePage").text().strip(), 65001);
    String name =
        switch (page) {
          case 65001 -> "UTF-8";
          case 1200 -> "UTF-16";
          case 932 -> "windows-31j";
          default -> page > 28590 && page < 28606 ? "ISO-8859-" + (page - 28590) : "cp" + page;
        };
    return Charset.isSupported(name) ? Charset.forName(name) : null;
  }

  /** The options, less an encoding that the file's byte order mark overrules, as in Designer. */
  static FileOptions forContent(FileOptions options, InputStream content) throws IOException {
    try (BOMInputStream in = marked(content)) {
      return in.hasBOM()
          ? new FileOptions(
              null, options.delimiter(), in.getBOMCharsetName(), options.headerRow(), null, null)
          : options;
    }
  }

  private static BOMInputStream marked(InputStream content) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(content)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  /** The header cells of a delimited file, all empty if it has none; null if it has no line. */
  static @Nullable List<String> header(FileOptions options, InputStream content)
      throws IOException {
    Charset encoding = Charset.forName(Objects.requireNonNull(options.encoding()));
    int headerRow = Objects.requireNonNull(options.headerRow());
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(marked(content), encoding))) {
      String line = text.lines().skip(Math.max(0, headerRow - 1)).findFirst().orElse("");
      CSVFormat format = CSVFormat.DEFAULT.builder().setDelimiter(options.delimiter()).get();
      List<CSVRecord> records = format.parse(new StringReader(line)).getRecords();
      return records.isEmpty()
          ? null
          : records.get(0).stream().map(name -> headerRow == 0 ? "" : name).toList();
    }
  }

  /**
   * The file's rows under Designer's names, which differ from a spec's for a header cell that is
   * blank, padded or repeated.
   *
   * @param stored the fields that Designer stored, or null
   * @param header the file's header cells, or null
   */
  static DataRows rows(
      String maker, Source.File file, @Nullable List<Field> stored, @Nullable List<String> header) {
    List<Field> fields = stored;
    if (fields == null && header != null) {
      // In Designer every field of a delimited file is text.
      fields =
          Field.distinct(header.stream().map(cell -> new Field(cell, SqlType.VARCHAR)).toList());
    }
    if (fields == null) {
      return DataRows.of(maker, Input.of(file), null);
    }
    List<String> cells =
        header != null && header.size() == fields.size() ? header : cellsOf(fields);
    List<String> names = DataFiles.columnNames(cells);
    List<Field> own = new ArrayList<>();
    List<Output> select = new ArrayList<>();
    for (Field field : fields) {
      String name = names.get(own.size());
      own.add(field.named(name));
      select.add(
          Output.of(Field.written(name))
              .as(name.equals(field.name()) ? null : Field.written(field.name())));
    }
    return DataRows.of(maker, Input.of(file), own)
        .selecting(own.equals(fields) ? List.of() : select, fields);
  }

  /** The header cells that gave these names: Designer calls a blank third one F3 or Field_3. */
  private static List<String> cellsOf(List<Field> fields) {
    List<String> cells = new ArrayList<>();
    for (Field field : fields) {
      cells.add(field.name().matches("(F|Field_)" + (cells.size() + 1)) ? "" : field.name());
    }
    return cells;
  }
}
