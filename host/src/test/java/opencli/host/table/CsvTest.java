package opencli.host.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "＝1", "-1e1+cmd|x"})
  void aFormulaBecomesText(String cell) {
    assertThat(Csv.write(List.of(), List.of(List.of(cell)))).isEqualTo("\"'" + cell + "\"\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-12.5", "+3%", "-$1,200.00", "a=b", "a;=1"})
  void numbersAndOtherTextStayAsTheyAre(String cell) {
    assertThat(Csv.write(List.of(), List.of(List.of(cell)))).isEqualTo("\"" + cell + "\"\n");
  }
}
