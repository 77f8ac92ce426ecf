import com.sun.source.tree.*;
import com.sun.source.util.*;
import javax.tools.*;

/** Prints the methods and calls of the files named on the command line, one a line, with tabs between the fields. */
public class Truth {
  public static void main(String[] paths) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null);
    var task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(paths));
    var positions = Trees.instance(task).getSourcePositions();
    for (var unit : task.parse()) {
      new TreeScanner<Void, Void>() {
        void report(String kind, Object name, long from, long to) {
          var lines = unit.getLineMap();
          var path = unit.getSourceFile().getName();
          System.out.printf("%s\t%s\t%s\t%d\t%d%n", kind, name, path, lines.getLineNumber(from), lines.getLineNumber(to));
        }

        @Override
        public Void visitMethod(MethodTree method, Void unused) {
          if (method.getBody() != null)
            report("function", method.getName(), positions.getStartPosition(unit, method), positions.getEndPosition(unit, method));
          return super.visitMethod(method, unused);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
          var callee = call.getMethodSelect();
          var end = positions.getEndPosition(unit, callee);
          report("call", callee instanceof MemberSelectTree member ? member.getIdentifier() : callee, end, end);
          return super.visitMethodInvocation(call, unused);
        }
      }.scan(unit, null);
    }
  }
}
