package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import java.lang.reflect.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitDef;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The one place that sets Calcite up, so that it loses no digit and no character. */
final class Setup {
  /** PostgreSQL's limit, the widest of any dialect. */
  static final int DECIMAL_DIGITS = 1000;

  static final int SECOND_DIGITS = 9;

  private static final RelDataTypeSystem TYPE_SYSTEM =
      new RelDataTypeSystemImpl() {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
          return switch (name) {
            case DECIMAL -> DECIMAL_DIGITS;
            case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> SECOND_DIGITS;
            case CHAR, VARCHAR, VARBINARY -> Integer.MAX_VALUE;
            default -> super.getMaxPrecision(name);
          };
        }

        @Override
        public int getDefaultPrecision(SqlTypeName name) {
          return name == SqlTypeName.DECIMAL ? 38 : super.getDefaultPrecision(name);
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
          return name == SqlTypeName.DECIMAL ? DECIMAL_DIGITS : super.getMaxScale(name);
        }

        @Override
        public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType values) {
          return SqlTypeUtil.isIntType(values)
              ? like(factory, values, SqlType.BIGINT)
              : super.deriveSumType(factory, values);
        }

        /** Calcite's own average has the type of its values, and so loses its fraction. */
        @Override
        public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType values) {
          return SqlTypeUtil.isExactNumeric(values)
              ? like(factory, values, SqlType.DECIMAL)
              : values;
        }

        private RelDataType like(RelDataTypeFactory factory, RelDataType values, SqlType type) {
          return factory.createTypeWithNullability(
              new RelTypes(factory).toRel(type), values.isNullable());
        }

        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
          return true;
        }
      };

  static final JavaTypeFactory TYPES =
      new JavaTypeFactoryImpl(TYPE_SYSTEM) {
        @Override
        public Charset getDefaultCharset() {
          return StandardCharsets.UTF_8;
        }

        /** The code for a key of many columns compiles only if each is Comparable. */
        @Override
        public Type getJavaClass(RelDataType type) {
          return RelTypes.isAny(type) || type.getSqlTypeName() == SqlTypeName.UUID
              ? Comparable.class
              : super.getJavaClass(type);
        }
      };

  static final RexBuilder REX = new RexBuilder(TYPES);

  private Setup() {}

  /** A cluster is not thread-safe, so each conversion has its own. */
  static RelOptCluster newCluster(RelTraitDef<?>... traits) {
    VolcanoPlanner planner = new VolcanoPlanner();
    planner.addRelTraitDef(ConventionTraitDef.INSTANCE);

    List.of(traits).forEach(planner::addRelTraitDef);
    planner.setExecutor(RexUtil.EXECUTOR);
    return RelOptCluster.create(planner, REX);
  }
}
