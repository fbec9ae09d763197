"""Did this fine-tune make the model more biased than its parent?"""
