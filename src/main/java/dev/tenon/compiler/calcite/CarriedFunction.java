package dev.tenon.compiler.calcite;

import dev.tenon.calcite.TenonFunctions;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** An operator that brings its own code, for what Calcite lacks or does in another way. */
public final class CarriedFunction extends SqlUserDefinedFunction {
  /** The value for arguments that are not NULL, in the forms that {@link InternalValues} gives. */
  interface Body {
    @Nullable Object apply(Arguments args);
  }

  private static final Method ENTRY =
      Types.lookupMethod(TenonFunctions.class, "call", String.class, Object[].class);

  /** Generated code can hold a text but no object, so it finds its body here. */
  private static final Map<String, Function<Object[], @Nullable Object>> COMPILED =
      new ConcurrentHashMap<>();

  private final Template sql;
  private final Function<List<Expr>, Expr> meaning;

  private CarriedFunction(
      String name, RelDataType type, Template sql, Function<List<Expr>, Expr> meaning, Body body) {
    super(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type),
        null,
        null,
        new Code(name, body));
    this.sql = sql;
    this.meaning = meaning;
  }

  /**
   * Makes a call, which is NULL if any operand is.
   *
   * @param name the same for two calls only if their bodies do the same
   * @param sql how Calcite's RelToSqlConverter is to write it
   * @param meaning what it is when the plan is read back, given its operands
   */
  static RexNode call(
      String name,
      RelDataType type,
      List<RexNode> operands,
      Template sql,
      Function<List<Expr>, Expr> meaning,
      Body body) {
    return Setup.REX.makeCall(type, new CarriedFunction(name, type, sql, meaning, body), operands);
  }

  public static @Nullable Object run(String signature, Object[] args) {
    return Objects.requireNonNull(COMPILED.get(signature), signature).apply(args);
  }

  Expr restore(List<Expr> args) {
    return meaning.apply(args);
  }

  /** Keeps rules from folding a call into a constant, which would not read back as the call. */
  @Override
  public boolean isDynamicFunction() {
    return true;
  }

  @Override
  public void unparse(SqlWriter writer, SqlCall call, int leftPrec, int rightPrec) {
    for (int i = 0; i < sql.holes().size(); i++) {
      writer.print(sql.texts().get(i));
      call.operand(sql.holes().get(i)).unparse(writer, leftPrec, rightPrec);
    }
    writer.print(sql.texts().get(sql.holes().size()));
    writer.setNeedWhitespace(true);
  }

  private record Code(String name, Body body) implements ImplementableFunction {
    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public CallImplementor getImplementor() {
      return RexImpTable.createImplementor(
          (translator, call, operands) -> {
            List<RelDataType> types = RexUtil.types(call.getOperands());
            RelDataType result = call.getType();
            String signature = name + types + result;
            COMPILED.putIfAbsent(signature, args -> apply(args, types, result));
            List<Expression> boxed = operands.stream().map(Expressions::box).toList();
            Expression value =
                Expressions.call(
                    ENTRY,
                    Expressions.constant(signature),
                    Expressions.newArrayInit(Object.class, boxed));
            return Expressions.convert_(
                value, Setup.TYPES.getJavaClass(RelTypes.OWN.nullable(result)));
          },
          NullPolicy.STRICT,
          false);
    }

    private @Nullable Object apply(Object[] args, List<RelDataType> types, RelDataType result) {
      List<Object> values = new ArrayList<>(args.length);
      for (Object arg : args) {
        values.add(Objects.requireNonNull(InternalValues.toJava(arg, types.get(values.size()))));
      }
      return InternalValues.fromJava(body.apply(new Arguments(values)), result);
    }
  }
}
