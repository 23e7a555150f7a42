import HoldallSystem

extension BytePath {
    func commonAncestor(with other: BytePath) -> BytePath {
        var ancestor: BytePath = self
        while !other.isWithin(ancestor) { ancestor = ancestor.parent }
        return ancestor
    }
}
