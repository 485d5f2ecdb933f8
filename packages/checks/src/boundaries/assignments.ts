import { relative } from 'node:path'
import ts from 'typescript'

/** What `node` assigns to, if it is an assignment. */
function targetOf(node: ts.Node): ts.Node | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken
    return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined
  }
  const isUnary = ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)
  return isUnary && [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined
}

/** The places under `source` that assign an internal field which another file declares. */
export function findForeignAssignments(source: string): string[] {
  const files = ts.sys.readDirectory(source, ['.ts', '.tsx'])
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.ReactJSX,
    types: [],
  })
  const checker = program.getTypeChecker()
  const problems: string[] = []
  const visit = (node: ts.Node): void => {
    const target = targetOf(node)
    if (target && ts.isPropertyAccessExpression(target) && target.name.text.startsWith('_')) {
      const file = node.getSourceFile()
      const declarations = checker.getSymbolAtLocation(target.name)?.declarations ?? []
      if (!declarations.some((declaration) => declaration.getSourceFile() === file)) {
        problems.push(`${relative(source, file.fileName)} assigns ${target.getText()}`)
      }
    }
    node.forEachChild(visit)
  }
  for (const file of files) visit(program.getSourceFile(file) as ts.SourceFile)
  return problems
}
